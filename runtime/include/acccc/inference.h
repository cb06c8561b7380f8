/* What generated code uses to give an `auto` task its accesses.

   A box is a run of `width` bytes at `start`, repeated along three sides,
   innermost first. A side has `count` steps of `stride` bytes, which may be
   negative, or shorter than what it repeats. */
#ifndef ACCCC_INFERENCE_H
#define ACCCC_INFERENCE_H

#include <acccc/device_tasks.h>
#include <acccc/generated.h>

enum { acccc_box_sides = 3 };

typedef struct {
  unsigned long start;
  /* From the first byte to beyond the last; 0 if the box is empty. */
  long span;
  int rank;
  /* The last `rank` of these are in use. */
  acccc_task_dimension dimensions[acccc_box_sides + 1];
} acccc_box;

/* Where the repetitions would overlap, the box becomes one run. */
ACCCC_ENTRY void acccc_box_repeat(acccc_box *box, long stride, long count) {
  acccc_task_dimension *side;
  const long inner = box->span;
  if (count < 1)
    box->span = 0;
  if (count <= 1 || inner == 0)
    return;
  if (stride < 0) {
    stride = -stride;
    box->start -= (unsigned long)(stride * (count - 1));
  }
  box->span += stride * (count - 1);
  box->rank = stride > inner ? box->rank + 1 : 1;
  side = &box->dimensions[acccc_box_sides + 1 - box->rank];
  side->start = 0;
  side->length = stride > inner ? count : box->span;
  side->stride = stride > inner ? stride : 1;
}

ACCCC_ENTRY void acccc_box_make(acccc_box *box, const void *start, long width,
                                long stride0, long count0, long stride1,
                                long count1, long stride2, long count2) {
  box->start = (unsigned long)start;
  box->span = width > 0 ? width : 0;
  box->rank = 1;
  box->dimensions[acccc_box_sides].start = 0;
  box->dimensions[acccc_box_sides].length = box->span;
  box->dimensions[acccc_box_sides].stride = 1;
  acccc_box_repeat(box, stride0, count0);
  acccc_box_repeat(box, stride1, count1);
  acccc_box_repeat(box, stride2, count2);
}

/* For a task whose accesses could be anywhere. */
ACCCC_ENTRY void acccc_task_access_all(acccc_task *task) {
  acccc_task_access(task, acccc_inout, (const void *)1, __LONG_MAX__ / 2,
                    "auto");
}

ACCCC_ENTRY void acccc_task_box_base(void *task, const void *base) {
  acccc_task_base((acccc_task *)task, base);
}

ACCCC_ENTRY void acccc_task_access_box(void *task, int kind, const char *text,
                                       const void *start, long width,
                                       long stride0, long count0, long stride1,
                                       long count1, long stride2, long count2) {
  acccc_box box;
  acccc_box_make(&box, start, width, stride0, count0, stride1, count1, stride2,
                 count2);
  /* A hull may reach below the lowest address. */
  if ((long)box.start < 0 && box.span != 0)
    acccc_task_access_all((acccc_task *)task);
  else if (box.rank == 1)
    acccc_task_access((acccc_task *)task, kind, (const void *)box.start,
                      box.span, text);
  else if (box.span != 0)
    acccc_task_access_section(
        (acccc_task *)task, kind, (const void *)box.start, box.rank,
        &box.dimensions[acccc_box_sides + 1 - box.rank], text);
}

ACCCC_ENTRY acccc_bool acccc_box_may_meet(const void *address, long bytes,
                                          const void *start, long width,
                                          long stride0, long count0,
                                          long stride1, long count1,
                                          long stride2, long count2) {
  acccc_box box;
  long lead;
  acccc_box_make(&box, start, width, stride0, count0, stride1, count1, stride2,
                 count2);
  lead = (long)((unsigned long)address - box.start);
  return box.span != 0 && lead > -bytes && lead < box.span;
}

/* Waits for the earlier tasks that write these bytes. */
static __inline__ void acccc_task_await(const volatile void *start, long bytes,
                                        const char *text) {
  static const acccc_task_site site = {"", "auto", 0, 0};
  acccc_task *wait = acccc_task_open(&site, 0, 0);
  acccc_task_access(wait, acccc_in, start, bytes, text);
  acccc_task_wait_on(wait);
}

#endif
