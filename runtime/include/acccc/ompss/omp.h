/* Under --ompss: libomp's header, without the names that library.h has. */
#ifndef ACCCC_OMPSS_OMP_H
#define ACCCC_OMPSS_OMP_H

#define omp_get_thread_num acccc_unused_get_thread_num
#define omp_get_num_threads acccc_unused_get_num_threads
#define omp_get_max_threads acccc_unused_get_max_threads
#define omp_get_num_procs acccc_unused_get_num_procs
#define omp_in_final acccc_unused_in_final
#define omp_get_wtick acccc_unused_get_wtick
#define omp_get_wtime acccc_unused_get_wtime
#define omp_lock_t acccc_unused_lock_t
#define omp_nest_lock_t acccc_unused_nest_lock_t
#define omp_init_lock acccc_unused_init_lock
#define omp_destroy_lock acccc_unused_destroy_lock
#define omp_set_lock acccc_unused_set_lock
#define omp_unset_lock acccc_unused_unset_lock
#define omp_test_lock acccc_unused_test_lock
#define omp_init_nest_lock acccc_unused_init_nest_lock
#define omp_destroy_nest_lock acccc_unused_destroy_nest_lock
#define omp_set_nest_lock acccc_unused_set_nest_lock
#define omp_unset_nest_lock acccc_unused_unset_nest_lock
#define omp_test_nest_lock acccc_unused_test_nest_lock

#include_next <omp.h>

#undef omp_get_thread_num
#undef omp_get_num_threads
#undef omp_get_max_threads
#undef omp_get_num_procs
#undef omp_in_final
#undef omp_get_wtick
#undef omp_get_wtime
#undef omp_lock_t
#undef omp_nest_lock_t
#undef omp_init_lock
#undef omp_destroy_lock
#undef omp_set_lock
#undef omp_unset_lock
#undef omp_test_lock
#undef omp_init_nest_lock
#undef omp_destroy_nest_lock
#undef omp_set_nest_lock
#undef omp_unset_nest_lock
#undef omp_test_nest_lock

#define omp_init_lock_with_hint(lock, hint) ((void)(hint), omp_init_lock(lock))
#define omp_init_nest_lock_with_hint(lock, hint)                               \
  ((void)(hint), omp_init_nest_lock(lock))

#endif
