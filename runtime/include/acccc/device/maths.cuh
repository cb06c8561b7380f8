// The C functions that CUDA lacks, or spells in another way.
#ifndef ACCCC_DEVICE_MATHS_CUH
#define ACCCC_DEVICE_MATHS_CUH

#include <acccc/device/basics.cuh>

template <class T> ACCCC_DEVICE int acccc_isnan(T x) { return x != x; }
template <class T> ACCCC_DEVICE int acccc_isinf_sign(T x) {
  return (x == T(INFINITY)) - (x == -T(INFINITY));
}
template <class T> ACCCC_DEVICE int acccc_isinf(T x) {
  return acccc_isinf_sign(x) != 0;
}
template <class T> ACCCC_DEVICE int acccc_isfinite(T x) {
  return x > -T(INFINITY) && x < T(INFINITY);
}
ACCCC_DEVICE int acccc_isnormal(double x) {
  return acccc_isfinite(x) && fabs(x) >= 0x1p-1022;
}
ACCCC_DEVICE int acccc_isnormal(float x) {
  return acccc_isfinite(x) && fabsf(x) >= 0x1p-126f;
}
ACCCC_DEVICE int acccc_signbit(double x) { return acccc_bits_as<long>(x) < 0; }
ACCCC_DEVICE int acccc_signbit(float x) { return acccc_bits_as<int>(x) < 0; }
ACCCC_DEVICE int acccc_signbitf(float x) { return acccc_signbit(x); }

#define ACCCC_RELATION(name, holds)                                            \
  template <class T, class U> ACCCC_DEVICE int acccc_##name(T x, U y) {        \
    return holds;                                                              \
  }
ACCCC_RELATION(isless, x < y)
ACCCC_RELATION(islessequal, x <= y)
ACCCC_RELATION(isgreater, x > y)
ACCCC_RELATION(isgreaterequal, x >= y)
ACCCC_RELATION(islessgreater, x<y || x> y)
ACCCC_RELATION(isunordered, x != x || y != y)
#undef ACCCC_RELATION

ACCCC_DEVICE bool acccc_same_bits(double x, double y) {
  return acccc_bits_as<long>(x) == acccc_bits_as<long>(y);
}
ACCCC_DEVICE bool acccc_same_bitsf(float x, float y) {
  return acccc_bits_as<int>(x) == acccc_bits_as<int>(y);
}

#define ACCCC_BITS(suffix, type, popc, clz, ffs)                               \
  ACCCC_DEVICE type acccc_##suffix##abs(type x) { return x < 0 ? -x : x; }     \
  ACCCC_DEVICE int acccc_popcount##suffix(unsigned type x) { return popc(x); } \
  ACCCC_DEVICE int acccc_parity##suffix(unsigned type x) {                     \
    return popc(x) & 1;                                                        \
  }                                                                            \
  ACCCC_DEVICE int acccc_clz##suffix(unsigned type x) { return clz(x); }       \
  ACCCC_DEVICE int acccc_ctz##suffix(unsigned type x) { return ffs(x) - 1; }   \
  ACCCC_DEVICE int acccc_ffs##suffix(type x) { return ffs(x); }
ACCCC_BITS(, int, __popc, __clz, __ffs)
ACCCC_BITS(l, long, __popcll, __clzll, __ffsll)
ACCCC_BITS(ll, long, __popcll, __clzll, __ffsll)
#undef ACCCC_BITS

#endif
