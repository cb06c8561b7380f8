// CUDA's maths and bit functions. Those of C are the host's own, so that the
// simulated device gives the bits that the sequential program gives.
#ifndef ACCCC_SIM_MATHS_H
#define ACCCC_SIM_MATHS_H

#include <acccc/sim/threads.h>

// A user's file gets the overloads for float, and the macros, from <math.h>.
#ifdef __CUDA__
#define ACCCC_SIM_OVERLOAD(...)
#else
#define ACCCC_SIM_OVERLOAD(...) ACCCC_SIM_INLINE __VA_ARGS__
#define INFINITY __builtin_inff()
#define NAN __builtin_nanf("")
#define HUGE_VAL __builtin_huge_val()
#define HUGE_VALF __builtin_huge_valf()
#endif

// Each signature is a macro of the floating type, and gives the result and the
// parameters of `name`.
#define ACCCC_SIM_LIBM(name, signature, ...)                                   \
  extern "C" __device__ signature(double, name);                               \
  extern "C" __device__ signature(float, name##f);                             \
  ACCCC_SIM_OVERLOAD(signature(float, name) { return name##f(__VA_ARGS__); })
#define ACCCC_SIM_OF_ONE(T, name) T name(T x)
#define ACCCC_SIM_OF_TWO(T, name) T name(T x, T y)
#define ACCCC_SIM_OF_THREE(T, name) T name(T x, T y, T z)
#define ACCCC_SIM_TO_INT(T, name) int name(T x)
#define ACCCC_SIM_TO_LONG(T, name) long name(T x)
#define ACCCC_SIM_TO_LONG_LONG(T, name) long long name(T x)
#define ACCCC_SIM_WITH_INT(T, name) T name(T x, int y)
#define ACCCC_SIM_WITH_LONG(T, name) T name(T x, long y)
#define ACCCC_SIM_OF_ORDER(T, name) T name(int x, T y)
#define ACCCC_SIM_EXPONENT(T, name) T name(T x, int *y)
#define ACCCC_SIM_WHOLE_PART(T, name) T name(T x, T *y)
#define ACCCC_SIM_QUOTIENT(T, name) T name(T x, T y, int *z)
#define ACCCC_SIM_TWO_RESULTS(T, name) void name(T x, T *y, T *z)
#define ACCCC_SIM_UNARY(name) ACCCC_SIM_LIBM(name, ACCCC_SIM_OF_ONE, x)
#define ACCCC_SIM_BINARY(name) ACCCC_SIM_LIBM(name, ACCCC_SIM_OF_TWO, x, y)
#define ACCCC_SIM_EACH(apply, a, b, c, d) apply(a) apply(b) apply(c) apply(d)

ACCCC_SIM_EACH(ACCCC_SIM_UNARY, sin, cos, tan, asin)
ACCCC_SIM_EACH(ACCCC_SIM_UNARY, acos, atan, sinh, cosh)
ACCCC_SIM_EACH(ACCCC_SIM_UNARY, tanh, asinh, acosh, atanh)
ACCCC_SIM_EACH(ACCCC_SIM_UNARY, exp, exp2, exp10, expm1)
ACCCC_SIM_EACH(ACCCC_SIM_UNARY, log, log2, log10, log1p)
ACCCC_SIM_EACH(ACCCC_SIM_UNARY, logb, sqrt, cbrt, fabs)
ACCCC_SIM_EACH(ACCCC_SIM_UNARY, erf, erfc, lgamma, tgamma)
ACCCC_SIM_EACH(ACCCC_SIM_UNARY, ceil, floor, trunc, round)
ACCCC_SIM_EACH(ACCCC_SIM_UNARY, j0, j1, y0, y1)
ACCCC_SIM_UNARY(rint)
ACCCC_SIM_UNARY(nearbyint)
ACCCC_SIM_EACH(ACCCC_SIM_BINARY, pow, atan2, hypot, fmod)
ACCCC_SIM_EACH(ACCCC_SIM_BINARY, fmin, fmax, fdim, copysign)
ACCCC_SIM_BINARY(remainder)
ACCCC_SIM_BINARY(nextafter)
ACCCC_SIM_LIBM(fma, ACCCC_SIM_OF_THREE, x, y, z)
ACCCC_SIM_LIBM(ilogb, ACCCC_SIM_TO_INT, x)
ACCCC_SIM_LIBM(lrint, ACCCC_SIM_TO_LONG, x)
ACCCC_SIM_LIBM(lround, ACCCC_SIM_TO_LONG, x)
ACCCC_SIM_LIBM(llrint, ACCCC_SIM_TO_LONG_LONG, x)
ACCCC_SIM_LIBM(llround, ACCCC_SIM_TO_LONG_LONG, x)
ACCCC_SIM_LIBM(ldexp, ACCCC_SIM_WITH_INT, x, y)
ACCCC_SIM_LIBM(scalbn, ACCCC_SIM_WITH_INT, x, y)
ACCCC_SIM_LIBM(scalbln, ACCCC_SIM_WITH_LONG, x, y)
ACCCC_SIM_LIBM(jn, ACCCC_SIM_OF_ORDER, x, y)
ACCCC_SIM_LIBM(yn, ACCCC_SIM_OF_ORDER, x, y)
ACCCC_SIM_LIBM(frexp, ACCCC_SIM_EXPONENT, x, y)
ACCCC_SIM_LIBM(modf, ACCCC_SIM_WHOLE_PART, x, y)
ACCCC_SIM_LIBM(remquo, ACCCC_SIM_QUOTIENT, x, y, z)
ACCCC_SIM_LIBM(sincos, ACCCC_SIM_TWO_RESULTS, x, y, z)

extern "C" {
__device__ double nan(const char *);
__device__ float nanf(const char *);
__device__ int abs(int);
__device__ long labs(long);
__device__ long long llabs(long long);
}

// The built-in functions are checked; the C library's would not be.
static ACCCC_SIM_INLINE void *memcpy(void *to, const void *from, size_t bytes) {
  return __builtin_memcpy(to, from, bytes);
}
static ACCCC_SIM_INLINE void *memset(void *to, int byte, size_t bytes) {
  return __builtin_memset(to, byte, bytes);
}

ACCCC_SIM_INLINE int __popc(unsigned x) { return __builtin_popcount(x); }
ACCCC_SIM_INLINE int __popcll(unsigned long long x) {
  return __builtin_popcountll(x);
}
ACCCC_SIM_INLINE int __clz(int x) { return x ? __builtin_clz(x) : 32; }
ACCCC_SIM_INLINE int __clzll(long long x) {
  return x ? __builtin_clzll(x) : 64;
}
ACCCC_SIM_INLINE int __ffs(int x) { return __builtin_ffs(x); }
ACCCC_SIM_INLINE int __ffsll(long long x) { return __builtin_ffsll(x); }
ACCCC_SIM_INLINE unsigned __brev(unsigned x) {
  return __builtin_bitreverse32(x);
}
ACCCC_SIM_INLINE unsigned long long __brevll(unsigned long long x) {
  return __builtin_bitreverse64(x);
}

#define ACCCC_SIM_BITS_AS(name, to, from)                                      \
  ACCCC_SIM_INLINE to name(from x) { return __builtin_bit_cast(to, x); }
ACCCC_SIM_BITS_AS(__float_as_int, int, float)
ACCCC_SIM_BITS_AS(__float_as_uint, unsigned, float)
ACCCC_SIM_BITS_AS(__int_as_float, float, int)
ACCCC_SIM_BITS_AS(__uint_as_float, float, unsigned)
ACCCC_SIM_BITS_AS(__double_as_longlong, long long, double)
ACCCC_SIM_BITS_AS(__longlong_as_double, double, long long)
#undef ACCCC_SIM_BITS_AS

#endif
