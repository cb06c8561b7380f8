/* The vector types of generated code, such as acccc_float8. They are valid in
   any mode of C or C++, and may be wider than the processor's. */
#ifndef ACCCC_VECTORS_H
#define ACCCC_VECTORS_H

#define ACCCC_LANES(type, name, lanes)                                         \
  __extension__ typedef type acccc_##name##lanes                               \
      __attribute__((__ext_vector_type__(lanes)));
#define ACCCC_VECTORS(type, name)                                              \
  ACCCC_LANES(type, name, 2)                                                   \
  ACCCC_LANES(type, name, 4)                                                   \
  ACCCC_LANES(type, name, 8)                                                   \
  ACCCC_LANES(type, name, 16)                                                  \
  ACCCC_LANES(type, name, 32)                                                  \
  ACCCC_LANES(type, name, 64)

#ifdef __cplusplus
ACCCC_VECTORS(bool, bool)
#else
ACCCC_VECTORS(_Bool, bool)
#endif
ACCCC_VECTORS(signed char, char)
ACCCC_VECTORS(unsigned char, uchar)
ACCCC_VECTORS(short, short)
ACCCC_VECTORS(unsigned short, ushort)
ACCCC_VECTORS(int, int)
ACCCC_VECTORS(unsigned, uint)
ACCCC_VECTORS(long, long)
ACCCC_VECTORS(unsigned long, ulong)
ACCCC_VECTORS(float, float)
ACCCC_VECTORS(double, double)
#undef ACCCC_VECTORS
#undef ACCCC_LANES

/* A mask is a vector of truth values. Memory is not touched where it is false.
 */
#define acccc_any_lane(mask) __builtin_reduce_or(mask)
#define acccc_load_lanes(mask, address, others)                                \
  __builtin_masked_load(mask, (const __typeof__((others)[0]) *)(address),      \
                        others)
#define acccc_store_lanes(mask, address, value)                                \
  __builtin_masked_store(mask, value, (__typeof__((value)[0]) *)(address))

/* Apply a maths function to each lane, in a loop that LLVM turns into a call of
   its vector version. */
#define acccc_map_lanes(function, x)                                           \
  (__extension__({                                                             \
    __auto_type acccc_x = (x);                                                 \
    ACCCC_APPLY(function(ACCCC_LANE(acccc_x)))                                 \
  }))
#define acccc_zip_lanes(function, x, y)                                        \
  (__extension__({                                                             \
    __auto_type acccc_x = (x);                                                 \
    __auto_type acccc_y = (y);                                                 \
    ACCCC_APPLY(function(ACCCC_LANE(acccc_x), ACCCC_LANE(acccc_y)))            \
  }))
#define ACCCC_LANE(vector) ((__typeof__((vector)[0]) *)&(vector))[acccc_at]
#define ACCCC_PRAGMA(words) _Pragma(#words)
#define ACCCC_APPLY(value)                                                     \
  unsigned long acccc_at;                                                      \
  ACCCC_PRAGMA(clang loop vectorize(assume_safety) interleave_count(1)         \
                   unroll(disable))                                            \
  for (acccc_at = 0; acccc_at < __builtin_vectorelements(acccc_x); acccc_at++) \
    ACCCC_LANE(acccc_x) = (value);                                             \
  acccc_x;

/* A constant that the back end cannot see. */
#define acccc_hidden(constant)                                                 \
  (__extension__({                                                             \
    const volatile __typeof__(constant) acccc_x = (constant);                  \
    acccc_x;                                                                   \
  }))

/* The same for an offset, which so stays in a register of its own. */
#define acccc_hidden_offset(bytes)                                             \
  (__extension__({                                                             \
    long acccc_x = (bytes);                                                    \
    __asm__("" : "+r"(acccc_x));                                               \
    acccc_x;                                                                   \
  }))

/* A non-temporal store of a vector, at an address that is aligned for it. Other
   threads are sure to see such stores only after acccc_end_streams(). */
#define acccc_stream(address, value)                                           \
  __builtin_nontemporal_store(value, (__typeof__(value) *)(address))
#ifdef __x86_64__
#define acccc_end_streams() __asm__ __volatile__("sfence" : : : "memory")
#else
#define acccc_end_streams() __atomic_thread_fence(__ATOMIC_SEQ_CST)
#endif

#endif
