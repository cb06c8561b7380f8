/* How generated code turns rows into the lanes of vectors, and back. */
#ifndef ACCCC_TRANSPOSES_H
#define ACCCC_TRANSPOSES_H

#include <acccc/vectors.h>

/* A square is transposed by exchanging its blocks of side 1, 2, 4 and 8. These
   give a lane of the upper and of the lower row after one such step. */
#define ACCCC_UPPER(lane, side, lanes)                                         \
  ((lane) + ((lane) / (side) % 2 * ((lanes) - (side))))
#define ACCCC_LOWER(lane, side, lanes) (ACCCC_UPPER(lane, side, lanes) + (side))
#define ACCCC_EACH_2(f, side, lanes) f(0, side, lanes), f(1, side, lanes)
#define ACCCC_EACH_4(f, side, lanes)                                           \
  ACCCC_EACH_2(f, side, lanes), f(2, side, lanes), f(3, side, lanes)
#define ACCCC_EACH_8(f, side, lanes)                                           \
  ACCCC_EACH_4(f, side, lanes), f(4, side, lanes), f(5, side, lanes),          \
      f(6, side, lanes), f(7, side, lanes)
#define ACCCC_EACH_16(f, side, lanes)                                          \
  ACCCC_EACH_8(f, side, lanes), f(8, side, lanes), f(9, side, lanes),          \
      f(10, side, lanes), f(11, side, lanes), f(12, side, lanes),              \
      f(13, side, lanes), f(14, side, lanes), f(15, side, lanes)
#define ACCCC_UNROLLED _Pragma("clang loop unroll(full)")
#define ACCCC_EXCHANGE(side, lanes)                                            \
  ACCCC_UNROLLED for (at = 0; at + (side) < (lanes);                           \
                      at++) if (!(at & (side))) {                              \
    const acccc_vector upper = square[at], lower = square[at + (side)];        \
    square[at] = __builtin_shufflevector(                                      \
        upper, lower, ACCCC_EACH_##lanes(ACCCC_UPPER, side, lanes));           \
    square[at + (side)] = __builtin_shufflevector(                             \
        upper, lower, ACCCC_EACH_##lanes(ACCCC_LOWER, side, lanes));           \
  }
#define ACCCC_STEPS_2(lanes) ACCCC_EXCHANGE(1, lanes)
#define ACCCC_STEPS_4(lanes) ACCCC_STEPS_2(lanes) ACCCC_EXCHANGE(2, lanes)
#define ACCCC_STEPS_8(lanes) ACCCC_STEPS_4(lanes) ACCCC_EXCHANGE(4, lanes)
#define ACCCC_STEPS_16(lanes) ACCCC_STEPS_8(lanes) ACCCC_EXCHANGE(8, lanes)

/* acccc_transpose_4x16 and its kin copy a matrix of elements of 4 bytes to its
   transpose. The steps are the bytes from row to row. One of the numbers of
   rows and columns is 16, the lanes of a vector. */
#define ACCCC_TRANSPOSE(type, bytes, lanes)                                    \
  static __inline__ __attribute__((__always_inline__, __unused__)) void        \
  acccc_transpose_##bytes##x##lanes(void *to, long to_step, const void *from,  \
                                    long from_step, long rows, long columns) { \
    typedef acccc_##type##lanes acccc_vector                                   \
        __attribute__((__may_alias__, __aligned__(1)));                        \
    const long length = rows + columns - (lanes);                              \
    acccc_vector square[lanes];                                                \
    long done, at;                                                             \
    for (done = 0; done < length && length < (lanes); done++)                  \
      for (at = 0; at < (lanes); at++) {                                       \
        const long row = rows == (lanes) ? at : done;                          \
        const long column = rows == (lanes) ? done : at;                       \
        __builtin_memcpy((char *)to + (column * to_step) + (row * (bytes)),    \
                         (const char *)from + (row * from_step) +              \
                             (column * (bytes)),                               \
                         bytes);                                               \
      }                                                                        \
    for (done = 0; done < length && length >= (lanes); done += (lanes)) {      \
      /* The last square may overlap the one before. */                        \
      const long start = done < length - (lanes) ? done : length - (lanes);    \
      const long row = rows == (lanes) ? 0 : start, column = start - row;      \
      const char *source =                                                     \
          (const char *)from + (row * from_step) + (column * (bytes));         \
      char *target = (char *)to + (column * to_step) + (row * (bytes));        \
      ACCCC_UNROLLED for (at = 0; at < (lanes); at++) square[at] =             \
          *(const acccc_vector *)(source + (at * from_step));                  \
      ACCCC_STEPS_##lanes(lanes)                                               \
              ACCCC_UNROLLED for (at = 0; at < (lanes); at++) *                \
          (acccc_vector *)(target + (at * to_step)) = square[at];              \
    }                                                                          \
  }

ACCCC_TRANSPOSE(float, 4, 2)
ACCCC_TRANSPOSE(float, 4, 4)
ACCCC_TRANSPOSE(float, 4, 8)
ACCCC_TRANSPOSE(float, 4, 16)
ACCCC_TRANSPOSE(double, 8, 2)
ACCCC_TRANSPOSE(double, 8, 4)
ACCCC_TRANSPOSE(double, 8, 8)

#endif
