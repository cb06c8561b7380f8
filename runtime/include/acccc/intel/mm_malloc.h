/* Takes the place of Clang's header, under its guard. */
#ifndef __MM_MALLOC_H
#define __MM_MALLOC_H

#include <acccc/aligned.h>
#include <stdlib.h>

static __inline__ __attribute__((__malloc__, __alloc_size__(1))) void *
_mm_malloc(size_t acccc_bytes, size_t acccc_alignment) {
  return acccc_aligned_malloc(acccc_bytes, acccc_alignment);
}

static __inline__ void _mm_free(void *acccc_block) { free(acccc_block); }

#endif
