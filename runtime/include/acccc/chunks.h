/* How `taskloop` and `for` cut their iterations into chunks, one for each task,
   and sum up what the iterations of a chunk access. Like <acccc/tasks.h>, it
   includes no system header. */
#ifndef ACCCC_CHUNKS_H
#define ACCCC_CHUNKS_H

#include <acccc/device_tasks.h>
#include <acccc/divisions.h>
#include <acccc/generated.h>

/* How far an integer of so many bytes has to count. */
ACCCC_ENTRY unsigned long acccc_distance(long from, long to, int bytes) {
  const unsigned long all = ~0UL;
  return ((unsigned long)to - (unsigned long)from) &
         (bytes < (int)sizeof all ? ~(all << (8 * bytes)) : all);
}

/* How many whole steps fit. `direction` is the sign that the loop's condition
   asks of the step, or 0 for any. */
ACCCC_ENTRY unsigned long acccc_steps(const acccc_task_site *site,
                                      unsigned long distance, long step,
                                      int direction) {
  if (step == 0 || (step > 0 ? direction < 0 : direction > 0))
    acccc_task_error(site, "the loop's step does not lead to its bound");
  return distance / (step > 0 ? (unsigned long)step : -(unsigned long)step);
}

/* The current chunk has the iterations from the low one up to, and without, the
 * high one. Generated code names those, so they have a prefix. */
typedef struct {
  unsigned long acccc_low, acccc_high, total, size;
  int manner;
} acccc_chunks;

ACCCC_ENTRY acccc_chunks acccc_divide(const acccc_task_site *site,
                                      unsigned long total, int manner,
                                      long size) {
  const int chosen = manner == acccc_by_environment
                         ? acccc_environment_division(&size)
                         : manner;
  const unsigned long chunks_per_thread =
      chosen == acccc_by_small_grain ? 16 : 1;
  acccc_chunks all = {0, 0, total, (unsigned long)size, chosen};
  if (size < 0)
    acccc_task_error(site, "the size or number of the chunks is negative");
  if (size == 0 && chosen != acccc_by_remainder) {
    all.manner = acccc_by_count;
    all.size = chunks_per_thread * (unsigned long)acccc_task_threads();
  }
  return all;
}

ACCCC_ENTRY acccc_bool acccc_next_chunk(acccc_chunks *all) {
  const unsigned long left = all->total - all->acccc_high;
  unsigned long size = all->size;
  if (left == 0)
    return 0;
  if (all->manner == acccc_by_count) {
    size = ((left - 1) / all->size--) + 1;
  } else if (all->manner == acccc_by_remainder) {
    const unsigned long share = (left / 2 / acccc_task_threads()) + 1;
    size = share > size ? share : size;
  }
  all->acccc_low = all->acccc_high;
  all->acccc_high += size < left ? size : left;
  return 1;
}

/* Joins the runs of bytes that one item names in a chunk's iterations, so that
   the task gets few accesses. */
typedef struct {
  acccc_task *task;
  int kind;
  const char *text;
  /* Not yet given to the task: `count` runs, which are `stride` apart. */
  long start, bytes, stride, count;
  /* The first and the latest run of this row of iterations. */
  long first, first_bytes, latest, latest_bytes, runs;
  const volatile void *base;
} acccc_gathering;

static __inline__ void acccc_gather_flush(acccc_gathering *all) {
  const long span = (all->count - 1) * all->stride;
  const long low = span < 0 ? all->start + span : all->start;
  const acccc_task_dimension shape[2] = {
      {0, all->count, __builtin_labs(all->stride)}, {0, all->bytes, 1}};
  if (all->count == 1 || (all->count > 1 && shape[0].stride <= all->bytes))
    acccc_task_access(all->task, all->kind, (void *)low,
                      all->bytes + __builtin_labs(span), all->text);
  else if (all->count > 1)
    acccc_task_access_section(all->task, all->kind, (void *)low, 2, shape,
                              all->text);
  all->count = 0;
}

/* Stands in for acccc_task_base. */
static __inline__ void acccc_gather_base(acccc_gathering *all,
                                         const volatile void *base) {
  if (base != all->base)
    acccc_gather_flush(all);
  all->base = base;
  acccc_task_base(all->task, base);
}

/* These two stand in for acccc_task_access and acccc_task_access_section. */
ACCCC_ENTRY void acccc_gather(acccc_gathering *all, int kind,
                              const volatile void *address, long bytes,
                              const char *text) {
  const long start = (long)address;
  const long end = all->start + all->bytes;
  if (bytes <= 0) {
    acccc_task_access(all->task, kind, address, bytes, text);
    return;
  }
  if (all->runs++ == 0) {
    all->first = start;
    all->first_bytes = bytes;
  }
  all->latest = start;
  all->latest_bytes = bytes;
  if (all->count == 1 && start <= end && start + bytes >= all->start) {
    all->start = start < all->start ? start : all->start;
    all->bytes = (start + bytes > end ? start + bytes : end) - all->start;
    return;
  }
  if (all->count == 1)
    all->stride = start - all->start;
  if (all->count != 0 && bytes == all->bytes &&
      start == all->start + (all->count * all->stride)) {
    ++all->count;
    return;
  }
  acccc_gather_flush(all);
  all->kind = kind;
  all->text = text;
  all->start = start;
  all->bytes = bytes;
  all->count = 1;
}

ACCCC_ENTRY void acccc_gather_section(acccc_gathering *all, int kind,
                                      const volatile void *base, int rank,
                                      const acccc_task_dimension *dimensions,
                                      const char *text) {
  long start = (long)base;
  long bytes = dimensions[rank - 1].stride;
  acccc_bool is_run = 1;
  int index;
  for (index = rank - 1; index >= 0; --index) {
    const acccc_task_dimension each = dimensions[index];
    is_run &= each.length == 1 || (each.length > 0 && each.stride == bytes);
    start += each.start * each.stride;
    bytes *= is_run ? each.length : 0;
  }
  if (is_run)
    acccc_gather(all, kind, (void *)start, bytes, text);
  else
    acccc_task_access_section(all->task, kind, base, rank, dimensions, text);
}

/* For an item that moves by the same distance in each iteration. After two of a
   row, this gives the task the `left` others too, and says whether it could. */
ACCCC_ENTRY acccc_bool acccc_gather_ahead(acccc_gathering *all,
                                          unsigned long done, long left) {
  if (done != 2 || all->runs != 2 || all->first_bytes != all->latest_bytes)
    return 0;
  all->start = all->first;
  all->bytes = all->first_bytes;
  all->stride = all->latest - all->first;
  all->count = left + 2;
  return 1;
}

/* Comes before each such row. */
ACCCC_ENTRY void acccc_gather_row(acccc_gathering *all) {
  acccc_gather_flush(all);
  all->runs = 0;
}

#if defined(__cplusplus) && __cplusplus >= 201103L
/* The ends of a range, as a range-based `for` finds them. */
namespace acccc_ranges {
#define ACCCC_END_OF_RANGE(which, in_array)                                    \
  template <class T, unsigned long N> T *which##Of(T(&Array)[N], int) {        \
    return in_array;                                                           \
  }                                                                            \
  template <class T>                                                           \
  auto which##Of(T &Range, int) -> decltype(Range.which()) {                   \
    return Range.which();                                                      \
  }                                                                            \
  template <class T>                                                           \
  auto which##Of(T &Range, long) -> decltype(which(Range)) {                   \
    return which(Range);                                                       \
  }
ACCCC_END_OF_RANGE(begin, Array)
ACCCC_END_OF_RANGE(end, Array + N)
#undef ACCCC_END_OF_RANGE
} // namespace acccc_ranges
#endif

#endif
