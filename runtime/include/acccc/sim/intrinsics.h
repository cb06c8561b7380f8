// The functions that CUDA adds to C's, which only users' own kernels call. The
// fast ones are as exact as the others here.
#ifndef ACCCC_SIM_INTRINSICS_H
#define ACCCC_SIM_INTRINSICS_H

#include <acccc/sim/maths.h>

#define ACCCC_SIM_DEFINE(result, name, parameters, value)                      \
  static ACCCC_SIM_INLINE result name parameters { return value; }

ACCCC_SIM_DEFINE(long, abs, (long x), labs(x))
ACCCC_SIM_DEFINE(long long, abs, (long long x), llabs(x))
ACCCC_SIM_DEFINE(double, rsqrt, (double x), 1 / sqrt(x))
ACCCC_SIM_DEFINE(float, rsqrtf, (float x), 1 / sqrtf(x))
ACCCC_SIM_DEFINE(float, rsqrt, (float x), rsqrtf(x))
ACCCC_SIM_DEFINE(double, rcbrt, (double x), 1 / cbrt(x))
ACCCC_SIM_DEFINE(float, rcbrtf, (float x), 1 / cbrtf(x))
ACCCC_SIM_DEFINE(double, normcdf, (double x), erfc(-x *sqrt(0.5)) / 2)
ACCCC_SIM_DEFINE(float, normcdff, (float x), float(normcdf(x)))
ACCCC_SIM_DEFINE(float, __saturatef, (float x), fminf(fmaxf(x, 0), 1))
ACCCC_SIM_DEFINE(float, __fdividef, (float x, float y), x / y)
ACCCC_SIM_DEFINE(float, __powf, (float x, float y), powf(x, y))
ACCCC_SIM_DEFINE(void, __sincosf, (float x, float *s, float *c),
                 sincosf(x, s, c))

#define ACCCC_SIM_FAST(name)                                                   \
  ACCCC_SIM_DEFINE(float, __##name, (float x), name(x))
ACCCC_SIM_EACH(ACCCC_SIM_FAST, sinf, cosf, tanf, expf)
ACCCC_SIM_EACH(ACCCC_SIM_FAST, exp10f, logf, log2f, log10f)
#undef ACCCC_SIM_FAST

// Each rounds once, so none may be fused with another.
#define ACCCC_SIM_ROUNDED(T, name, operation)                                  \
  static ACCCC_SIM_INLINE T name(T x, T y) {                                   \
    _Pragma("clang fp contract(off)") return x operation y;                    \
  }
#define ACCCC_SIM_ARITHMETIC(T, letter, suffix)                                \
  ACCCC_SIM_ROUNDED(T, __##letter##add_rn, +)                                  \
  ACCCC_SIM_ROUNDED(T, __##letter##sub_rn, -)                                  \
  ACCCC_SIM_ROUNDED(T, __##letter##mul_rn, *)                                  \
  ACCCC_SIM_ROUNDED(T, __##letter##div_rn, /)                                  \
  ACCCC_SIM_DEFINE(T, __##letter##rcp_rn, (T x), 1 / x)                        \
  ACCCC_SIM_DEFINE(T, __##letter##sqrt_rn, (T x), sqrt##suffix(x))             \
  ACCCC_SIM_DEFINE(T, __fma##suffix##_rn, (T x, T y, T z), fma##suffix(x, y, z))
ACCCC_SIM_ARITHMETIC(float, f, f)
ACCCC_SIM_ARITHMETIC(double, d, )
#undef ACCCC_SIM_ARITHMETIC
#undef ACCCC_SIM_ROUNDED

ACCCC_SIM_DEFINE(int, __float2int_rn, (float x), int(rintf(x)))
ACCCC_SIM_DEFINE(int, __float2int_rz, (float x), int(x))
ACCCC_SIM_DEFINE(int, __float2int_rd, (float x), int(floorf(x)))
ACCCC_SIM_DEFINE(int, __float2int_ru, (float x), int(ceilf(x)))
ACCCC_SIM_DEFINE(float, __int2float_rn, (int x), float(x))
ACCCC_SIM_DEFINE(int, __double2hiint, (double x),
                 int(__double_as_longlong(x) >> 32))
ACCCC_SIM_DEFINE(int, __double2loint, (double x), int(__double_as_longlong(x)))
ACCCC_SIM_DEFINE(double, __hiloint2double, (int high, int low),
                 __longlong_as_double(high * (1LL << 32) + unsigned(low)))

ACCCC_SIM_DEFINE(unsigned, __umul24, (unsigned x, unsigned y),
                 (x & 0xffffff) * (y & 0xffffff))
ACCCC_SIM_DEFINE(int, __mul24, (int x, int y),
                 int(1LL * (_BitInt(24))x * (_BitInt(24))y))
ACCCC_SIM_DEFINE(int, __mulhi, (int x, int y), int(1LL * x * y >> 32))
ACCCC_SIM_DEFINE(unsigned, __umulhi, (unsigned x, unsigned y),
                 unsigned(1ULL * x * y >> 32))
ACCCC_SIM_DEFINE(unsigned long long, __umul64hi,
                 (unsigned long long x, unsigned long long y),
                 (unsigned __int128)x *y >> 64)
#undef ACCCC_SIM_DEFINE

// Overloads, not templates, so that they win over those of namespace std.
#define ACCCC_SIM_ORDER(T, X, Y, least, most)                                  \
  static __host__ ACCCC_SIM_INLINE T min(X x, Y y) { return least; }           \
  static __host__ ACCCC_SIM_INLINE T max(X x, Y y) { return most; }
#define ACCCC_SIM_INTEGERS(T, X, Y)                                            \
  ACCCC_SIM_ORDER(T, X, Y, (T)y < (T)x ? y : x, (T)x < (T)y ? y : x)
#define ACCCC_SIM_SIGNS(T)                                                     \
  ACCCC_SIM_INTEGERS(T, T, T)                                                  \
  ACCCC_SIM_INTEGERS(unsigned T, unsigned T, unsigned T)                       \
  ACCCC_SIM_INTEGERS(unsigned T, unsigned T, T)                                \
  ACCCC_SIM_INTEGERS(unsigned T, T, unsigned T)
#define ACCCC_SIM_REALS(X, Y)                                                  \
  ACCCC_SIM_ORDER(decltype(X() + Y()), X, Y, __builtin_fmin(x, y),             \
                  __builtin_fmax(x, y))
ACCCC_SIM_SIGNS(int)
ACCCC_SIM_SIGNS(long)
ACCCC_SIM_SIGNS(long long)
ACCCC_SIM_REALS(float, float)
ACCCC_SIM_REALS(float, double)
ACCCC_SIM_REALS(double, float)
ACCCC_SIM_REALS(double, double)
#undef ACCCC_SIM_REALS
#undef ACCCC_SIM_SIGNS
#undef ACCCC_SIM_INTEGERS
#undef ACCCC_SIM_ORDER

#endif
