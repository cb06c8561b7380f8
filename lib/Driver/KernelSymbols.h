#ifndef ACCCC_DRIVER_KERNELSYMBOLS_H
#define ACCCC_DRIVER_KERNELSYMBOLS_H

#include "llvm/ADT/StringRef.h"
#include "llvm/Support/Error.h"

namespace acccc {

/// Under nvcc, the host's stub for a kernel `f` is the function `f`, which C
/// and C++ files can name. Clang calls it `__device_stub__f`. This gives the
/// stubs in an object of Clang's the names that they would have under nvcc.
llvm::Error renameKernelStubs(llvm::StringRef Object);

} // namespace acccc

#endif
