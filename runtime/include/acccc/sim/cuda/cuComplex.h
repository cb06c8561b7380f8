/* CUDA's complex numbers, for the simulated device. */
#ifndef ACCCC_SIM_CUCOMPLEX_H
#define ACCCC_SIM_CUCOMPLEX_H

#include "vector_types.h"

#include <math.h>

typedef float2 cuFloatComplex;
typedef double2 cuDoubleComplex;
typedef cuFloatComplex cuComplex;

#define ACCCC_SIM_CALL static __inline__ __host__ __device__
/* NOLINTBEGIN(readability-identifier-naming,bugprone-macro-parentheses) */
#define ACCCC_SIM_COMPLEX(T, R, f)                                             \
  ACCCC_SIM_CALL T make_##T(R re, R im) { return make_##R##2(re, im); }        \
  ACCCC_SIM_CALL R cuCreal##f(T a) { return a.x; }                             \
  ACCCC_SIM_CALL R cuCimag##f(T a) { return a.y; }                             \
  ACCCC_SIM_CALL R cuCabs##f(T a) {                                            \
    return (R)__builtin_hypot((double)a.x, (double)a.y);                       \
  }                                                                            \
  ACCCC_SIM_CALL T cuConj##f(T a) { return make_##T(a.x, -a.y); }              \
  ACCCC_SIM_CALL T cuCadd##f(T a, T b) {                                       \
    return make_##T(a.x + b.x, a.y + b.y);                                     \
  }                                                                            \
  ACCCC_SIM_CALL T cuCsub##f(T a, T b) {                                       \
    return make_##T(a.x - b.x, a.y - b.y);                                     \
  }                                                                            \
  ACCCC_SIM_CALL T cuCmul##f(T a, T b) {                                       \
    return make_##T(a.x * b.x - a.y * b.y, a.x * b.y + a.y * b.x);             \
  }                                                                            \
  ACCCC_SIM_CALL T cuCfma##f(T a, T b, T c) {                                  \
    return cuCadd##f(cuCmul##f(a, b), c);                                      \
  }                                                                            \
  ACCCC_SIM_CALL T cuCdiv##f(T a, T b) {                                       \
    const R size = cuCabs##f(b);                                               \
    const T turned = cuCmul##f(a, make_##T(b.x / size, -b.y / size));          \
    return make_##T(turned.x / size, turned.y / size);                         \
  }
ACCCC_SIM_COMPLEX(cuFloatComplex, float, f)
ACCCC_SIM_COMPLEX(cuDoubleComplex, double, )

ACCCC_SIM_CALL cuComplex make_cuComplex(float re, float im) {
  return make_float2(re, im);
}
ACCCC_SIM_CALL cuDoubleComplex cuComplexFloatToDouble(cuFloatComplex a) {
  return make_double2((double)a.x, (double)a.y);
}
ACCCC_SIM_CALL cuFloatComplex cuComplexDoubleToFloat(cuDoubleComplex a) {
  return make_float2((float)a.x, (float)a.y);
}
/* NOLINTEND(readability-identifier-naming,bugprone-macro-parentheses) */
#undef ACCCC_SIM_COMPLEX
#undef ACCCC_SIM_CALL

#endif
