#ifndef ACCCC_DRIVER_DRIVER_H
#define ACCCC_DRIVER_DRIVER_H

#include "llvm/ADT/ArrayRef.h"

namespace acccc {

/// Compiles and links as `cc` does, or as `c++` if the program's name, which is
/// the first argument, holds `++`. Gives the exit status. If Supervised, the
/// work is done in a child process; see Supervisor.h.
int runDriver(llvm::ArrayRef<const char *> Arguments, bool Supervised = false);

} // namespace acccc

#endif
