/* What generated code uses to create tasks and to wait for them. It is read
   before the user's text, in any mode of C or C++, so it includes no system
   header.

   A task is made in this order, by one thread:

     acccc_task *task = acccc_task_open(&site, traits, priority);
     acccc_task_access(task, ...);       for each dependence
     acccc_task_capture_next(task);
     _Pragma("omp task firstprivate(...) shared(...)") statement
     acccc_task_submit(task);

   The pragma only makes Clang outline the statement and copy its captures; see
   outlining.h. */
#ifndef ACCCC_TASKS_H
#define ACCCC_TASKS_H

#ifdef __cplusplus
extern "C" {
#endif

typedef struct acccc_task acccc_task;

/* A directive's place. It must outlive the task. */
typedef struct {
  const char *file;
  const char *function;
  int line;
  /* Null if there is none. */
  const char *label;
} acccc_task_site;

/* A task's traits are a set of these. */
enum {
  /* if(0): the creator waits until the body has run. */
  acccc_task_undeferred = 1,
  /* Its descendants run as plain code. */
  acccc_task_final = 2,
  /* It releases nothing until its descendants have ended. */
  acccc_task_waits = 4
};

enum {
  acccc_in = 1,
  acccc_out = 2,
  acccc_inout = 3,
  acccc_concurrent = 4,
  acccc_commutative = 5,
  /* Plus a number below 2^22, the same in every file, for the operator. */
  acccc_reduction = 6,
  /* Added to any of these. */
  acccc_weak = 1 << 23
};

/* Of the elements of one dimension, which are `stride` bytes apart, a section
   takes `length` from `start`. */
typedef struct {
  long start;
  long length;
  long stride;
} acccc_task_dimension;

/* Tells our closures from libomp's, whose fifth int counts a task's parts. */
enum { acccc_closure_mark = -0xacccc };

acccc_task *acccc_task_open(const acccc_task_site *site, unsigned traits,
                            int priority);
/* No bytes order nothing. A negative size stops the program, with `text`, the
   item as the user wrote it. */
void acccc_task_access(acccc_task *task, int kind, const volatile void *start,
                       long bytes, const char *text);
/* The outermost dimension comes first; the last one's stride is the size of an
   element. */
void acccc_task_access_section(acccc_task *task, int kind,
                               const volatile void *base, int rank,
                               const acccc_task_dimension *dimensions,
                               const char *text);
void acccc_task_capture_next(acccc_task *task);
/* Optional: `callback` is captured as a task is, and is not submitted. Its body
   runs once the dependences of `task` are met, before that of `task`. */
void acccc_task_on_ready(acccc_task *task, acccc_task *callback);

/* Each of these three uses up `task`. The last two take one that has accesses
   and no body. */
void acccc_task_submit(acccc_task *task);
/* taskwait on */
void acccc_task_wait_on(acccc_task *task);
/* Gives up these accesses of the running task. */
void acccc_task_release(acccc_task *task);

/* Waits for all descendants of the running task or thread, and brings back what
   they have left on devices. */
void acccc_taskwait(void);
/* The same for the end of main, where a `noflush` just before still holds. */
void acccc_taskwait_at_end(void);

/* Whether a task that is created now would run as plain code. */
int acccc_in_final(void);
/* The size of the pool, and this thread's place in it. */
int acccc_task_threads(void);
int acccc_task_thread(void);

/* Ends the program, for an exception that left a task. `what` may be null. */
__attribute__((__noreturn__)) void
acccc_task_escaped(const acccc_task_site *site, const char *what);
/* Ends the program with a message about a directive's run-time values. */
__attribute__((__noreturn__)) void acccc_task_error(const acccc_task_site *site,
                                                    const char *message);

/* Sections of one name exclude each other, in all files. The unnamed one is "".
   `cache` is a static pointer of this directive's own, at first null. */
void acccc_critical_enter(void **cache, const char *name,
                          const acccc_task_site *site);
/* Takes the same address, as a cleanup function does. */
void acccc_critical_leave(void **cache);

/* Reductions. The creator finds the target and hands it to the task:

     target = acccc_reduction_target(&x);
     acccc_task_access(task, acccc_reduction + op, target, bytes, "x");

   The body works on a copy of its own, and adds that to the target at its end:

     copy = identity;
     acccc_reduction_begin(&copy, target, bytes);    if it may create tasks
     statement
     acccc_reduction_end(&copy);                     likewise
     acccc_reduction_lock(target, bytes);
     *target = *target op copy;
     acccc_reduction_unlock(target, bytes);

   A task with a weak reduction has no copy. */

/* The address itself, unless that lies in the running task's copy. */
void *acccc_reduction_target(const volatile void *address);
void acccc_reduction_begin(void *copy, void *target, long bytes);
/* Waits for the children that depend on the copy itself. */
void acccc_reduction_end(void *copy);
void acccc_reduction_lock(void *target, long bytes);
void acccc_reduction_unlock(void *target, long bytes);

#ifdef __cplusplus
}
#endif

#endif
