/* The calls of Nanos6, the runtime of OmpSs-2, that have a meaning here. */
#ifndef ACCCC_NANOS6_H
#define ACCCC_NANOS6_H

#include <nanos6/debug.h>
#include <nanos_cuda.h>

ACCCC_LIBRARY_CALL int nanos6_in_final(void) { return ACCCC_POOL_IN_FINAL; }

#endif
