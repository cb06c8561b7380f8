/* What -gpu=managed adds to a file. The program's allocator tells the runtime
   where each block lies, so that a pointer to the heap needs no bounds. Like
   <acccc/generated.h>, it includes no system header. */
#ifndef ACCCC_MANAGED_H
#define ACCCC_MANAGED_H

#ifdef __cplusplus
extern "C" {
#endif

enum { acccc_shares_heap = 1, acccc_shares_everything };
void acccc_share_memory(int extent);

/* These do what the C library's do. */
void *acccc_heap_malloc(unsigned long bytes);
void *acccc_heap_calloc(unsigned long count, unsigned long bytes);
void *acccc_heap_realloc(void *block, unsigned long bytes);
void *acccc_heap_memalign(unsigned long alignment, unsigned long bytes);
int acccc_heap_posix_memalign(void **block, unsigned long alignment,
                              unsigned long bytes);
void acccc_heap_free(void *block);
unsigned long acccc_heap_usable_size(void *block);

#ifdef __cplusplus
}
#endif

/* Weak, since many files have them and the program may have its own. In
   assembly, so that they clash with no declaration. */
#define ACCCC_ALLOCATOR(name, target)                                          \
  __asm__(".pushsection .text\n.ifndef " #name "\n.weak " #name                \
          "\n.type " #name ", @function\n" #name ": jmp acccc_heap_" #target   \
          "@PLT\n.endif\n.popsection");

#define ACCCC_OWN_ALLOCATOR                                                    \
  ACCCC_ALLOCATOR(malloc, malloc)                                              \
  ACCCC_ALLOCATOR(calloc, calloc)                                              \
  ACCCC_ALLOCATOR(realloc, realloc)                                            \
  ACCCC_ALLOCATOR(memalign, memalign)                                          \
  ACCCC_ALLOCATOR(aligned_alloc, memalign)                                     \
  ACCCC_ALLOCATOR(posix_memalign, posix_memalign)                              \
  ACCCC_ALLOCATOR(free, free)                                                  \
  ACCCC_ALLOCATOR(malloc_usable_size, usable_size)

#define ACCCC_SHARE_MEMORY(extent)                                             \
  ACCCC_OWN_ALLOCATOR                                                          \
  __attribute__((__constructor__(101))) static void acccc_start_sharing(       \
      void) {                                                                  \
    acccc_share_memory(extent);                                                \
  }

#endif
