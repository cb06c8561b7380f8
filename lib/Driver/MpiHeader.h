#ifndef ACCCC_DRIVER_MPIHEADER_H
#define ACCCC_DRIVER_MPIHEADER_H

#include "Driver/CommandLine.h"

namespace acccc {

/// Makes <mpi.h> declare acccc_app_communicator too, if a flag leads to it.
void extendMpiHeader(CommandLine &Command);

} // namespace acccc

#endif
