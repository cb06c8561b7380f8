/* OpenMP's calls, as OmpSs has them. Under --ompss this is read before the
   user's text, so it includes no system header. */
#ifndef ACCCC_OMPSS_LIBRARY_H
#define ACCCC_OMPSS_LIBRARY_H

#include <acccc/pool.h>

#ifdef __cplusplus
extern "C" {
#endif

/* The C library's, under names that the program cannot have. */
int acccc_read_clock(int, void *) __asm__("clock_gettime");
int acccc_yield(void) __asm__("sched_yield");

ACCCC_LIBRARY_CALL int omp_get_thread_num(void) { return ACCCC_POOL_THREAD; }
ACCCC_LIBRARY_CALL int omp_get_num_threads(void) { return ACCCC_POOL_SIZE; }
ACCCC_LIBRARY_CALL int omp_get_max_threads(void) { return ACCCC_POOL_SIZE; }
ACCCC_LIBRARY_CALL int omp_get_num_procs(void) { return ACCCC_POOL_SIZE; }
ACCCC_LIBRARY_CALL int omp_in_final(void) { return ACCCC_POOL_IN_FINAL; }

ACCCC_LIBRARY_CALL double omp_get_wtick(void) { return 1e-9; }
ACCCC_LIBRARY_CALL double omp_get_wtime(void) {
  const int acccc_monotonic = 1;
  long acccc_now[2];
  acccc_read_clock(acccc_monotonic, acccc_now);
  return (double)acccc_now[0] + ((double)acccc_now[1] * omp_get_wtick());
}

typedef struct {
  int acccc_is_held;
} omp_lock_t;

ACCCC_LIBRARY_CALL void omp_unset_lock(omp_lock_t *acccc_lock) {
  __atomic_store_n(&acccc_lock->acccc_is_held, 0, __ATOMIC_RELEASE);
}
ACCCC_LIBRARY_CALL void omp_init_lock(omp_lock_t *acccc_lock) {
  omp_unset_lock(acccc_lock);
}
ACCCC_LIBRARY_CALL void omp_destroy_lock(omp_lock_t *acccc_lock) {
  (void)acccc_lock;
}
ACCCC_LIBRARY_CALL int omp_test_lock(omp_lock_t *acccc_lock) {
  return !__atomic_load_n(&acccc_lock->acccc_is_held, __ATOMIC_RELAXED) &&
         !__atomic_exchange_n(&acccc_lock->acccc_is_held, 1, __ATOMIC_ACQUIRE);
}
ACCCC_LIBRARY_CALL void omp_set_lock(omp_lock_t *acccc_lock) {
  while (!omp_test_lock(acccc_lock))
    acccc_yield();
}

/* A task never changes threads, so the thread stands for the owner. */
typedef struct {
  omp_lock_t acccc_plain;
  int acccc_depth;
  void *acccc_owner;
} omp_nest_lock_t;

ACCCC_LIBRARY_CALL void omp_init_nest_lock(omp_nest_lock_t *acccc_lock) {
  __builtin_memset(acccc_lock, 0, sizeof *acccc_lock);
}
ACCCC_LIBRARY_CALL void omp_destroy_nest_lock(omp_nest_lock_t *acccc_lock) {
  omp_destroy_lock(&acccc_lock->acccc_plain);
}
ACCCC_LIBRARY_CALL int omp_test_nest_lock(omp_nest_lock_t *acccc_lock) {
  void *acccc_self = __builtin_thread_pointer();
  void **acccc_owner = &acccc_lock->acccc_owner;
  if (__atomic_load_n(acccc_owner, __ATOMIC_RELAXED) != acccc_self &&
      !omp_test_lock(&acccc_lock->acccc_plain))
    return 0;
  __atomic_store_n(acccc_owner, acccc_self, __ATOMIC_RELAXED);
  return ++acccc_lock->acccc_depth;
}
ACCCC_LIBRARY_CALL void omp_set_nest_lock(omp_nest_lock_t *acccc_lock) {
  while (!omp_test_nest_lock(acccc_lock))
    acccc_yield();
}
ACCCC_LIBRARY_CALL void omp_unset_nest_lock(omp_nest_lock_t *acccc_lock) {
  if (--acccc_lock->acccc_depth != 0)
    return;
  __atomic_store_n(&acccc_lock->acccc_owner, (void *)0, __ATOMIC_RELAXED);
  omp_unset_lock(&acccc_lock->acccc_plain);
}

#ifdef __cplusplus
}
#endif

#endif
