#ifndef ACCCC_DRIVER_RETARGET_H
#define ACCCC_DRIVER_RETARGET_H

#include "llvm/Support/Error.h"

namespace acccc {

/// Rewrites a file of unoptimised bitcode for an NVIDIA GPU into a module for
/// the simulated device, with the records of <acccc/sim/interface.h>. Hooks is
/// the path of hooks.s.
llvm::Error retargetToHost(llvm::StringRef Bitcode, llvm::StringRef Hooks);

} // namespace acccc

#endif
