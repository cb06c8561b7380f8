/* The fixed parts of the code for a task directive. Like <acccc/tasks.h>, it
   includes no system header. Generated code names the members, so they have a
   prefix that keeps the user's macros away. */
#ifndef ACCCC_TASK_CODE_H
#define ACCCC_TASK_CODE_H

#include <acccc/outlining.h>

/* The product, which is negative if either factor is. */
static __inline__ long acccc_task_bytes(long count, long size) {
  return size < 0 || (count < 0 && size == 0) ? -1 : count * size;
}

static __inline__ long acccc_task_extent(unsigned long array_bytes,
                                         unsigned long element_bytes) {
  return element_bytes == 0 ? 0 : (long)(array_bytes / element_bytes);
}

/* The iterator of a multidependence. */
typedef struct {
  long acccc_value;
  long acccc_step;
  long acccc_left;
} acccc_task_iterator;

/* It stands before its first value. `limit` is a length or the last value. */
static __inline__ acccc_task_iterator
acccc_task_iterate(const acccc_task_site *site, long first, long limit,
                   int is_length, long step) {
  acccc_task_iterator each;
  long span = step > 0 ? limit - first : first - limit;
  if (step == 0)
    acccc_task_error(site, "the step of an iterator is zero");
  if (is_length)
    span = limit - 1;
  each.acccc_value = first - step;
  each.acccc_step = step;
  each.acccc_left = span < 0 ? 0 : (span / (step > 0 ? step : -step)) + 1;
  return each;
}

static __inline__ int acccc_task_advance(acccc_task_iterator *each) {
  each->acccc_value += each->acccc_step;
  return each->acccc_left-- > 0;
}

/* The result goes back to `free`. */
static __inline__ void *acccc_task_allocate(const acccc_task_site *site,
                                            unsigned long bytes,
                                            unsigned long alignment) {
  extern int acccc_allocate_aligned(void **, unsigned long,
                                    unsigned long) __asm__("posix_memalign");
  void *memory = 0;
  if (acccc_allocate_aligned(&memory, alignment < 64 ? 64 : alignment, bytes))
    acccc_task_error(site, "out of memory for a task's private copy");
  return memory;
}

/* These two carry an array of variable length into a task. */
static __inline__ void *acccc_task_keep(const acccc_task_site *site,
                                        const volatile void *array,
                                        unsigned long bytes) {
  return __builtin_memcpy(acccc_task_allocate(site, bytes, 1),
                          (const void *)array, bytes);
}

static __inline__ void acccc_task_restore(void *array, void *kept,
                                          unsigned long bytes) {
  __builtin_memcpy(array, kept, bytes);
  __builtin_free(kept);
}

/* What the creator of a task tells it of one reduction. */
typedef struct {
  void *acccc_target;
  long acccc_bytes;
  /* From the address that the item's variable stands for to its first byte. */
  long acccc_offset;
} acccc_reduction_part;

static __inline__ void acccc_task_reduce(acccc_task *task, int kind,
                                         acccc_reduction_part *part,
                                         const volatile void *origin,
                                         const volatile void *start, long bytes,
                                         const char *text) {
  part->acccc_target = acccc_reduction_target(start);
  part->acccc_bytes = bytes;
  part->acccc_offset =
      (const volatile char *)start - (const volatile char *)origin;
  acccc_task_access(task, kind, part->acccc_target, bytes, text);
}

#if defined(__cplusplus) && __cplusplus >= 201103L
namespace acccc_tasks {

template <class T> struct Address {
  Address(T &Object) : Where(__builtin_addressof(Object)) {}
  T *Where;
};

template <bool Copies, class T> struct Holder {
  using Type = T &;
};
template <class T> struct Holder<false, T> {
  using Type = Address<T>;
};

/* As a firstprivate variable, it gives a task a copy of the object or else its
   address. */
template <bool Copies, class T> using Held = typename Holder<Copies, T>::Type;

template <class T> T &held(T &Copy) { return Copy; }
template <class T> T &held(Address<T> &Shared) { return *Shared.Where; }

} // namespace acccc_tasks
#endif

#endif
