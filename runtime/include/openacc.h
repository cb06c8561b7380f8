/* The part of OpenACC's run-time library that the PGI Accelerator model has
   too. */
#ifndef ACCCC_OPENACC_H
#define ACCCC_OPENACC_H

#include <accel.h>

#endif
