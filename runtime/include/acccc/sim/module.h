// Comes before generated CUDA text, and makes it C++ for the simulated device.
#ifndef ACCCC_SIM_MODULE_H
#define ACCCC_SIM_MODULE_H

asm(".include \"acccc/sim/hooks.s\"");

#define __global__ __attribute__((noinline))
#define __device__
#define __host__
#define __constant__
#define __noinline__ __attribute__((noinline))
// With no lines of its own, it reports those of its caller.
#define __forceinline__ inline __attribute__((always_inline, nodebug))

#define ACCCC_SIM_JOIN(x, y) x##y
#define ACCCC_SIM_IN_SHARED                                                    \
  static __attribute__((used, section("acccc_shared")))
#define ACCCC_SIM_GAP(n)                                                       \
  ACCCC_SIM_IN_SHARED char ACCCC_SIM_JOIN(acccc_gap, n)[256]
// The gap keeps an overrun of one array from landing in the next.
#define __shared__                                                             \
  ACCCC_SIM_GAP(__COUNTER__);                                                  \
  ACCCC_SIM_IN_SHARED

#define ACCCC_SIM_BOUNDS(threads, ...)                                         \
  __attribute__((section("acccc_bounds_" #threads)))
#define __launch_bounds__(...) ACCCC_SIM_BOUNDS(__VA_ARGS__, )

#include <acccc/sim/atomics.h>
#include <acccc/sim/maths.h>
#include <acccc/sim/warps.h>

template <class... Parameters> struct acccc_sim_layout {
  unsigned long offsets[sizeof...(Parameters) + 1] = {};
  unsigned long bytes = 0;

  constexpr acccc_sim_layout() {
    int next = 0;
    (place(next++, sizeof(Parameters), alignof(Parameters)), ...);
  }
  // A scalar is aligned to its size, and so is a pair of them.
  constexpr void place(int index, unsigned long size, unsigned long alignment) {
    if (size <= 16 && (size & (size - 1)) == 0)
      alignment = size;
    offsets[index] = (bytes + alignment - 1) / alignment * alignment;
    bytes = offsets[index] + size;
  }
};

template <class, int... Indices> struct acccc_sim_indices {};

template <auto Kernel> struct acccc_sim_export;
template <class... Parameters, void (*Kernel)(Parameters...)>
struct acccc_sim_export<Kernel> {
  static constexpr acccc_sim_layout<Parameters...> layout = {};

  template <int... Indices>
  __attribute__((always_inline, disable_sanitizer_instrumentation)) static void
  call(const char *block, acccc_sim_indices<int, Indices...>) {
    Kernel(*(const Parameters *)(block + layout.offsets[Indices])...);
  }
  __attribute__((disable_sanitizer_instrumentation)) static void
  enter(const void *block) {
    call(static_cast<const char *>(block),
         __make_integer_seq<acccc_sim_indices, int, sizeof...(Parameters)>());
  }
};

#define ACCCC_EXPORT(kernel)                                                   \
  extern "C" const acccc_sim_kernel acccc_sim_kernel_##kernel = {              \
      acccc_sim_export<kernel>::enter, (const void *)kernel,                   \
      acccc_sim_export<kernel>::layout.bytes};

#endif
