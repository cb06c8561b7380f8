// CUDA's built-in variables and barriers, on the simulated device.
#ifndef ACCCC_SIM_THREADS_H
#define ACCCC_SIM_THREADS_H

#include <acccc/sim/interface.h>

#define __align__(bytes) __attribute__((aligned(bytes)))
#define ACCCC_SIM_INLINE                                                       \
  __device__ inline __attribute__((always_inline, nodebug))

typedef __SIZE_TYPE__ size_t;

#define ACCCC_SIM_SYMBOL(name, axis)                                           \
  extern "C" __device__ __attribute__((visibility("hidden")))                  \
  const unsigned acccc_sim_##name##_##axis;
#define ACCCC_SIM_MEMBER(name, axis)                                           \
  __declspec(property(get = get_##axis)) unsigned axis;                        \
  static ACCCC_SIM_INLINE unsigned get_##axis() {                              \
    return acccc_sim_##name##_##axis;                                          \
  }
#define ACCCC_SIM_AXES(apply, name) apply(name, x) apply(name, y) apply(name, z)
#define ACCCC_SIM_BUILT_IN(name)                                               \
  ACCCC_SIM_AXES(ACCCC_SIM_SYMBOL, name)                                       \
  static constexpr struct acccc_sim_##name {                                   \
    ACCCC_SIM_AXES(ACCCC_SIM_MEMBER, name)                                     \
    template <class Triple, class = decltype(Triple::z)>                       \
    ACCCC_SIM_INLINE operator Triple() const {                                 \
      return Triple{get_x(), get_y(), get_z()};                                \
    }                                                                          \
  } name = {};
ACCCC_SIM_BUILT_IN(threadIdx)
ACCCC_SIM_BUILT_IN(blockIdx)
ACCCC_SIM_BUILT_IN(blockDim)
ACCCC_SIM_BUILT_IN(gridDim)
static constexpr int warpSize = 32;

// The optimiser may copy a call, so a barrier is known by its place in the
// text.
#define __syncthreads_count(vote) acccc_sim_barrier(__COUNTER__, (vote))
#define __syncthreads_or(vote) int(__syncthreads_count(vote) != 0)
#define __syncthreads_and(vote) int(__syncthreads_count(!(vote)) == 0)
#define __syncthreads() void(__syncthreads_count(false))

// Threads take turns, so only the compiler could reorder their accesses.
ACCCC_SIM_INLINE void __threadfence() {
  __atomic_signal_fence(__ATOMIC_SEQ_CST);
}
ACCCC_SIM_INLINE void __threadfence_block() { __threadfence(); }
ACCCC_SIM_INLINE void __threadfence_system() { __threadfence(); }
ACCCC_SIM_INLINE void __nanosleep(unsigned) { acccc_sim_progress(true); }
ACCCC_SIM_INLINE void __trap() { acccc_sim_trap(nullptr); }

template <class T> ACCCC_SIM_INLINE T __ldg(const T *address) {
  return *address;
}
template <class T> ACCCC_SIM_INLINE T __ldcg(const T *address) {
  return *address;
}

#endif
