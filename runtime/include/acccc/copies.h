/* The memory of private and firstprivate sections. */
#ifndef ACCCC_COPIES_H
#define ACCCC_COPIES_H

#include "acccc/aligned.h"

/* With no source, the bytes have no values yet. */
static __inline__ void *acccc_copy_of(const void *acccc_source,
                                      long acccc_bytes) {
  const acccc_size acccc_line = 64;
  const acccc_size acccc_count = acccc_bytes > 0 ? (acccc_size)acccc_bytes : 0;
  void *acccc_copy = 0;
  if (acccc_memalign(&acccc_copy, acccc_line, acccc_count + 1) != 0) {
    acccc_dprintf(2, "acccc: no memory for a private copy of %ld bytes\n",
                  acccc_bytes);
    __builtin_abort();
  }
  if (acccc_source)
    __builtin_memcpy(acccc_copy, acccc_source, acccc_count);
  return acccc_copy;
}

static __inline__ void acccc_free_copy(void **acccc_copy) {
  acccc_aligned_free(*acccc_copy);
}

/* An object that a construct works on in place, and its value from before. */
struct acccc_saved {
  void *acccc_object;
  long acccc_bytes;
  void *acccc_value;
};

static __inline__ struct acccc_saved acccc_save(void *acccc_object,
                                                long acccc_bytes) {
  struct acccc_saved acccc_result;
  acccc_result.acccc_object = acccc_object;
  acccc_result.acccc_bytes = acccc_bytes;
  acccc_result.acccc_value = acccc_copy_of(acccc_object, acccc_bytes);
  return acccc_result;
}

static __inline__ void acccc_restore(struct acccc_saved *acccc_old) {
  if (acccc_old->acccc_bytes > 0)
    __builtin_memcpy(acccc_old->acccc_object, acccc_old->acccc_value,
                     (acccc_size)acccc_old->acccc_bytes);
  acccc_aligned_free(acccc_old->acccc_value);
}

#endif
