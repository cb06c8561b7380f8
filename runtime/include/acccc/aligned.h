/* Aligned blocks that free() takes, on huge pages if they are large. This needs
   no library but C's, and declares none of its names. */
#ifndef ACCCC_ALIGNED_H
#define ACCCC_ALIGNED_H

#ifdef __cplusplus
extern "C" {
#endif

typedef __SIZE_TYPE__ acccc_size;

int acccc_memalign(void **, acccc_size, acccc_size) __asm__("posix_memalign");
int acccc_madvise(void *, acccc_size, int) __asm__("madvise");
char *acccc_getenv(const char *) __asm__("getenv");
int acccc_dprintf(int, const char *, ...) __asm__("dprintf");
void acccc_aligned_free(void *) __asm__("free");

/* The bytes of a size such as 3M, which is in kilobytes if it has no unit.
   Gives 0 for other text, and at least 1 for a size. */
static __inline__ acccc_size acccc_parse_size(const char *acccc_text) {
  const acccc_size acccc_most = ~(acccc_size)0 / 2;
  const char *acccc_unit = "bkmgt";
  acccc_size acccc_bytes = 0;
  int acccc_letter = 'k';
  if (*acccc_text < '0' || *acccc_text > '9')
    return 0;
  for (; *acccc_text >= '0' && *acccc_text <= '9'; acccc_text++)
    acccc_bytes = acccc_bytes > acccc_most / 10
                      ? acccc_most
                      : (acccc_bytes * 10) + (acccc_size)(*acccc_text - '0');
  if (*acccc_text)
    acccc_letter = *acccc_text++ | ' ';
  if (acccc_letter != 'b' && (*acccc_text | ' ') == 'b')
    acccc_text++;
  for (; *acccc_unit && *acccc_unit != acccc_letter; acccc_unit++)
    acccc_bytes =
        acccc_bytes > acccc_most / 1024 ? acccc_most : acccc_bytes * 1024;
  return !*acccc_unit || *acccc_text ? 0 : acccc_bytes + !acccc_bytes;
}

/* The least size that gets huge pages, if the environment names one. */
static __inline__ acccc_size acccc_huge_pages_from(acccc_size acccc_otherwise) {
  static acccc_size acccc_known;
  const acccc_size acccc_unset = ~(acccc_size)0;
  acccc_size acccc_bytes = __atomic_load_n(&acccc_known, __ATOMIC_RELAXED);
  if (acccc_bytes == 0) {
    const char *acccc_name = "ACCCC_HUGE_PAGES";
    const char *acccc_text = acccc_getenv(acccc_name);
    int acccc_is_bad = 0;
    if (!acccc_text || !*acccc_text) {
      acccc_name = "MIC_USE_2MB_BUFFERS";
      acccc_text = acccc_getenv(acccc_name);
    }
    if (acccc_text && *acccc_text) {
      acccc_bytes = acccc_parse_size(acccc_text);
      acccc_is_bad = acccc_bytes == 0;
    }
    if (acccc_bytes == 0)
      acccc_bytes = acccc_unset;
    if (!__atomic_exchange_n(&acccc_known, acccc_bytes, __ATOMIC_RELAXED) &&
        acccc_is_bad)
      acccc_dprintf(2,
                    "acccc: warning: %s=%s is ignored: expected a size such as "
                    "64K or 3M\n",
                    acccc_name, acccc_text);
  }
  return acccc_bytes == acccc_unset ? acccc_otherwise : acccc_bytes;
}

/* The alignment is rounded up to a power of two. Null if there is no memory. */
static __inline__ void *acccc_aligned_block(acccc_size acccc_bytes,
                                            acccc_size acccc_alignment,
                                            acccc_size acccc_huge_from) {
  const acccc_size acccc_page = (acccc_size)2 << 20;
  const int acccc_madv_hugepage = 14;
  acccc_size acccc_power = sizeof(void *);
  void *acccc_block = &acccc_power;
  while (acccc_power < acccc_alignment && acccc_power * 2 != 0)
    acccc_power *= 2;
  if (acccc_bytes >= acccc_huge_from && acccc_bytes < 0 - acccc_page) {
    const acccc_size acccc_whole =
        (acccc_bytes + acccc_page - 1) & (0 - acccc_page);
    if (acccc_memalign(&acccc_block,
                       acccc_power > acccc_page ? acccc_power : acccc_page,
                       acccc_whole) == 0) {
      /* Where there are none, the block has ordinary pages. */
      acccc_madvise(acccc_block, acccc_whole, acccc_madv_hugepage);
      return acccc_block;
    }
  }
  if (acccc_memalign(&acccc_block, acccc_power, acccc_bytes) != 0)
    __builtin_memset((void *)&acccc_block, 0, sizeof acccc_block);
  return acccc_block;
}

/* _mm_malloc. */
static __inline__ __attribute__((__malloc__, __alloc_size__(1))) void *
acccc_aligned_malloc(acccc_size acccc_bytes, acccc_size acccc_alignment) {
  return acccc_aligned_block(acccc_bytes, acccc_alignment,
                             acccc_huge_pages_from(~(acccc_size)0));
}

#ifdef __cplusplus
}
#endif

#endif
