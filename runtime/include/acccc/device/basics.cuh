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

// acc_on_device(), which holds for acc_device_not_host and acc_device_nvidia.
ACCCC_DEVICE int acccc_runs_on(int type) { return type == 3 || type == 4; }

#endif
