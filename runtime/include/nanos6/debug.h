/* What Nanos6 tells of its CPUs: here, the threads of the pool. */
#ifndef ACCCC_NANOS6_DEBUG_H
#define ACCCC_NANOS6_DEBUG_H

#include <acccc/pool.h>

ACCCC_LIBRARY_CALL unsigned nanos6_get_num_cpus(void) {
  return (unsigned)ACCCC_POOL_SIZE;
}
ACCCC_LIBRARY_CALL unsigned nanos6_get_total_num_cpus(void) {
  return nanos6_get_num_cpus();
}
ACCCC_LIBRARY_CALL unsigned nanos6_get_current_virtual_cpu(void) {
  return (unsigned)ACCCC_POOL_THREAD;
}

#endif
