/* The fixed parts of the code for a task with versions for a device. Like
   <acccc/tasks.h>, it includes no system header. */
#ifndef ACCCC_DEVICE_CODE_H
#define ACCCC_DEVICE_CODE_H

#include <acccc/cuda_errors.h>
#include <acccc/device_tasks.h>

/* It follows the constructor that registers the file's kernels, and precedes
   the user's. */
#define ACCCC_EXPECT_DEVICE_TASKS(targets)                                     \
  __attribute__((__constructor__(102))) static void acccc_announce(void) {     \
    acccc_expect_device_tasks(targets);                                        \
    acccc_watch_own_cuda();                                                    \
  }

/* Gives the device address to the pointer so many bytes into a task's own copy
   of an object. */
static __inline__ void acccc_task_translate(const volatile void *object,
                                            long offset, const char *name) {
  char *const place = (char *)object + offset;
  void *pointer;
  __builtin_memcpy((void *)&pointer, place, sizeof pointer);
  pointer = acccc_task_pointer(pointer, name);
  __builtin_memcpy(place, (void *)&pointer, sizeof pointer);
}

/* Takes the place of host code in a program that is built for no device. That
   may have no library for tasks either. */
__attribute__((__noreturn__)) static __inline__ void
acccc_task_dropped(const char *message) {
  extern int acccc_print_to(int, const char *, ...) __asm__("dprintf");
  extern int acccc_flush(void *) __asm__("fflush");
  extern void acccc_exit(int) __asm__("_Exit") __attribute__((__noreturn__));
  acccc_flush(0);
  acccc_print_to(2, "acccc: error: %s\n", message);
  acccc_exit(1);
}

#endif
