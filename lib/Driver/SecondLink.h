#ifndef ACCCC_DRIVER_SECONDLINK_H
#define ACCCC_DRIVER_SECONDLINK_H

#include "Driver/CudaSource.h"

namespace clang::driver {
class Compilation;
} // namespace clang::driver

namespace acccc {

/// Call after the jobs have run. If the linked file has regions that call
/// routines of other files, generates their code and links again with it. The
/// first link has found which members of which libraries count. Then checks
/// the result.
llvm::Error linkAgain(clang::driver::Compilation &Jobs, JobRunner Run);

} // namespace acccc

#endif
