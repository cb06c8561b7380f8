// CUDA's shuffles and votes, on the simulated device.
#ifndef ACCCC_SIM_WARPS_H
#define ACCCC_SIM_WARPS_H

#include <acccc/sim/threads.h>

ACCCC_SIM_INLINE unsigned acccc_sim_lane() {
  return ((threadIdx.z * blockDim.y + threadIdx.y) * blockDim.x + threadIdx.x) %
         warpSize;
}

ACCCC_SIM_INLINE void __syncwarp(unsigned mask = ~0U) {
  acccc_sim_sync_warp(mask);
}
// Nothing holds lanes together between the calls that wait.
ACCCC_SIM_INLINE unsigned __activemask() { return 1U << acccc_sim_lane(); }

ACCCC_SIM_INLINE unsigned __ballot_sync(unsigned mask, int vote) {
  return acccc_sim_ballot(mask, vote);
}
ACCCC_SIM_INLINE int __any_sync(unsigned mask, int vote) {
  return __ballot_sync(mask, vote) != 0;
}
ACCCC_SIM_INLINE int __all_sync(unsigned mask, int vote) {
  return __ballot_sync(mask, !vote) == 0;
}

template <class T>
ACCCC_SIM_INLINE T acccc_sim_from_lane(unsigned mask, T value, unsigned lane) {
  static_assert(__is_arithmetic(T) && sizeof(T) <= 8, "cannot be shuffled");
  unsigned long long bits = 0;
  __builtin_memcpy(&bits, &value, sizeof value);
  bits = acccc_sim_shuffle(mask, bits, lane % warpSize);
  __builtin_memcpy(&value, &bits, sizeof value);
  return value;
}

// A lane whose source is outside its group of `width` keeps its own value.
#define ACCCC_SIM_SHUFFLE(name, source)                                        \
  template <class T>                                                           \
  ACCCC_SIM_INLINE T name(unsigned mask, T value, unsigned by,                 \
                          unsigned width = warpSize) {                         \
    const unsigned lane = acccc_sim_lane(), rank = lane & (width - 1);         \
    by %= warpSize;                                                            \
    return acccc_sim_from_lane(mask, value, source);                           \
  }
ACCCC_SIM_SHUFFLE(__shfl_sync, lane - rank + (by & (width - 1)))
ACCCC_SIM_SHUFFLE(__shfl_up_sync, by <= rank ? lane - by : lane)
ACCCC_SIM_SHUFFLE(__shfl_down_sync, rank + by < width ? lane + by : lane)
ACCCC_SIM_SHUFFLE(__shfl_xor_sync,
                  (lane ^ by) < lane - rank + width ? lane ^ by : lane)
#undef ACCCC_SIM_SHUFFLE

template <class T>
ACCCC_SIM_INLINE unsigned __match_any_sync(unsigned mask, T value) {
  unsigned same = 0;
  for (unsigned left = __ballot_sync(mask, 1); left; left &= left - 1)
    if (__shfl_sync(mask, value, __builtin_ctz(left)) == value)
      same |= left & -left;
  return same;
}

#define ACCCC_SIM_REDUCE(name, result)                                         \
  template <class T>                                                           \
  ACCCC_SIM_INLINE T __reduce_##name##_sync(unsigned mask, T value) {          \
    unsigned left = __ballot_sync(mask, 1);                                    \
    T x = __shfl_sync(mask, value, __builtin_ctz(left));                       \
    while (left &= left - 1) {                                                 \
      const T y = __shfl_sync(mask, value, __builtin_ctz(left));               \
      x = result;                                                              \
    }                                                                          \
    return x;                                                                  \
  }
ACCCC_SIM_REDUCE(add, T(unsigned(x) + unsigned(y)))
ACCCC_SIM_REDUCE(min, y < x ? y : x)
ACCCC_SIM_REDUCE(max, x < y ? y : x)
ACCCC_SIM_REDUCE(and, x &y)
ACCCC_SIM_REDUCE(or, x | y)
ACCCC_SIM_REDUCE(xor, x ^ y)
#undef ACCCC_SIM_REDUCE

#endif
