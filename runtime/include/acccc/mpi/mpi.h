/* Where a program has <mpi.h> on its path, acccc puts this first, so that
   acccc_app_communicator needs no other header. */
#pragma GCC system_header

#include_next <mpi.h>

#include <acccc/app_communicator.h>
