#ifndef ACCCC_RUNTIME_DEVICES_SIM_BLAS_LIBRARY_H
#define ACCCC_RUNTIME_DEVICES_SIM_BLAS_LIBRARY_H

#include "devices/Device.h"

namespace acccc::runtime::sim::blas {

/// Calls a routine of the CPU's BLAS, such as "dgemm", on this thread alone.
/// As in Fortran, each argument is a pointer. The first call opens the library.
Status callLibrary(const std::string &Routine,
                   const std::vector<const void *> &Arguments);

} // namespace acccc::runtime::sim::blas

#endif
