/* The part of OpenACC's run-time library that a host with no device needs. It
   is the same as that of the PGI Accelerator model. */
#ifndef ACCCC_OPENACC_H
#define ACCCC_OPENACC_H

#include <accel.h>

#endif
