/* The calls of Nanos++, the runtime of OmpSs, that have a meaning here. */
#ifndef ACCCC_NANOS_H
#define ACCCC_NANOS_H

#include <acccc/pool.h>
#include <nanos_cuda.h>

#include <stdbool.h>

typedef enum { NANOS_OK } nanos_err_t;

ACCCC_LIBRARY_CALL int nanos_omp_get_thread_num(void) {
  return ACCCC_POOL_THREAD;
}
ACCCC_LIBRARY_CALL int nanos_omp_get_num_threads(void) {
  return ACCCC_POOL_SIZE;
}
ACCCC_LIBRARY_CALL int nanos_omp_get_max_threads(void) {
  return ACCCC_POOL_SIZE;
}
ACCCC_LIBRARY_CALL nanos_err_t nanos_in_final(bool *acccc_result) {
  *acccc_result = ACCCC_POOL_IN_FINAL != 0;
  return NANOS_OK;
}

#endif
