/* Clang outlines the statement of an `omp task`, with local types, arrays of
   variable length, copy constructors and debug information, and calls two
   functions of libomp. These definitions take their place in one file. They
   keep the first task after acccc_task_capture_next, and pass any other on. */
#ifndef ACCCC_OUTLINING_H
#define ACCCC_OUTLINING_H

#include <acccc/tasks.h>

#ifdef __cplusplus
extern "C" {
#endif

void *acccc_outlined_allocate(void *place, int thread, int flags,
                              unsigned long bytes, unsigned long shared_bytes,
                              void *entry);
int acccc_outlined_start(void *place, int thread, void *closure);

static void *acccc_allocate_closure(void *, int, int, unsigned long,
                                    unsigned long,
                                    void *) __asm__("__kmpc_omp_task_alloc");
__attribute__((__used__)) static void *
acccc_allocate_closure(void *acccc_place, int acccc_thread, int acccc_flags,
                       unsigned long acccc_bytes,
                       unsigned long acccc_shared_bytes, void *acccc_entry) {
  return acccc_outlined_allocate(acccc_place, acccc_thread, acccc_flags,
                                 acccc_bytes, acccc_shared_bytes, acccc_entry);
}

static int acccc_start_closure(void *, int, void *) __asm__("__kmpc_omp_task");
__attribute__((__used__)) static int
acccc_start_closure(void *acccc_place, int acccc_thread, void *acccc_closure) {
  int acccc_mark;
  __builtin_memcpy(&acccc_mark, (int *)acccc_closure + 4, sizeof acccc_mark);
  if (acccc_mark == acccc_closure_mark)
    return 0;
  return acccc_outlined_start(acccc_place, acccc_thread, acccc_closure);
}

#ifdef __cplusplus
}
#endif

#endif
