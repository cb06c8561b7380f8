#ifndef ACCCC_DEVICE_BASICS_CUH
#define ACCCC_DEVICE_BASICS_CUH

#define ACCCC_DEVICE static __device__ __forceinline__

typedef bool acccc_bool;
typedef __int128 acccc_wide;

template <class To, class From> ACCCC_DEVICE To acccc_bits_as(From from) {
  To to = To();
  memcpy(&to, &from, sizeof to < sizeof from ? sizeof to : sizeof from);
  return to;
}

template <class T> ACCCC_DEVICE T acccc_min(T x, T y) { return y < x ? y : x; }
template <class T> ACCCC_DEVICE T acccc_max(T x, T y) { return x < y ? y : x; }

#endif
