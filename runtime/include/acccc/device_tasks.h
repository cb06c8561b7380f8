/* What generated code adds for a task that copies data or runs on a device.
   Like <acccc/tasks.h>, it includes no system header.

     acccc_task *task = acccc_task_open(&site, traits, priority);
     acccc_task_add_version(task, ...);     for each way to run it
     acccc_task_base(task, p);              before the items that start from p
     acccc_task_access(task, acccc_in | acccc_copied, p + 1, bytes, "p[1;n]");
     acccc_task_capture_next(task);
     _Pragma("omp task firstprivate(p, n)")
     if (acccc_running_version() == 0) f(p, n);
     else g(acccc_task_pointer(p, "p"), n);
     acccc_task_submit(task);

   So all versions share one closure. A task with no version runs on the host,
   and has all its dependences as copies. */
#ifndef ACCCC_DEVICE_TASKS_H
#define ACCCC_DEVICE_TASKS_H

#include <acccc/tasks.h>

#ifdef __cplusplus
extern "C" {
#endif

/* A file with a device task calls this before main, with what -ta named. */
enum { acccc_for_nvidia = 1, acccc_for_sim = 2, acccc_for_host = 4 };
void acccc_expect_device_tasks(unsigned targets);

/* A further trait, for no_copy_deps on the host and `taskwait on(...) noflush`:
   only the items that are marked as below are brought to the host. */
enum { acccc_task_marked_copies = 1 << 11 };

/* These are added to the kind of an access. A device gets only marked items. */
enum {
  /* It is a copy as well as a dependence. A weak access is never a copy. */
  acccc_copied = 1 << 24,
  /* It is only a copy, and orders nothing. */
  acccc_only_copied = 1 << 25,
  /* Beside either of those: a version by regions needs it on the host. */
  acccc_host_resident = 1 << 26

};

/* The pointer, or the address of the variable, that the following items start
   from. All items with one base get one displacement on the device. */
void acccc_task_base(acccc_task *task, const volatile void *base);

enum {
  acccc_on_host = 0,
  /* The body runs in this process, with host addresses. Its regions run on the
     task's device and borrow the task's copies. */
  acccc_by_regions = 1,
  /* The body runs in the process that has the device, with device addresses,
     and queues kernels or library calls. So does a kernel's launch stub. */
  acccc_by_host_code = 2
};

/* Versions are numbered from 0, in the order of these calls. A body of regions
   that may also run on the host has two. `name` is the function's, or null.
   `why_local` is null, or says why host code cannot be sent to another process,
   as in "it shares 'v' with its creator". The strings outlive the task. */
void acccc_task_add_version(acccc_task *task, int kind, const char *name,
                            const char *why_local);
/* The value of a `cost` clause. */
void acccc_task_cost(acccc_task *task, double cost);

/* The next two are for the start of the body. */
int acccc_running_version(void);
/* In host code, gives the device address for a base, or for a pointer into a
   copied item. Anything else comes back unchanged, except on a server: there a
   pointer to the client's memory is made to stop the program, with `name`, if
   it is followed. In the other kinds of version it changes nothing. */
void *acccc_task_pointer(const volatile void *pointer, const char *name);

/* In host code: the cudaStream_t that the task's work goes to. */
void *acccc_task_stream(void);

/* acccc_taskwait, but the data stays where it is. */
void acccc_taskwait_noflush(void);

#ifdef __cplusplus
}
#endif

#endif
