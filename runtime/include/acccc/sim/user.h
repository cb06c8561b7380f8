// Comes before a user's own .cu file, which Clang reads as CUDA: once for the
// host, and once for the simulated device.
#ifndef ACCCC_SIM_USER_H
#define ACCCC_SIM_USER_H

#define __CUDACC__ 1
#define __global__ __attribute__((global))
#define __device__ __attribute__((device))
#define __host__ __attribute__((host))
#define __constant__ __attribute__((constant))
#define __shared__ __attribute__((shared))
#define __forceinline__ inline __attribute__((always_inline))
#define __launch_bounds__(...) __attribute__((launch_bounds(__VA_ARGS__)))

#include <acccc/sim/atomics.h>
#include <acccc/sim/intrinsics.h>
#include <acccc/sim/warps.h>

// Clang would pack the arguments of a function that has printf's own name.
extern "C" __device__ int acccc_sim_printf(const char *, ...) __asm__("printf");
template <class... Values>
ACCCC_SIM_INLINE int printf(const char *format, Values... values) {
  return acccc_sim_printf(format, values...);
}

extern "C" {
// <new> refers to them.
__device__ void *malloc(size_t);
__device__ void free(void *);

static ACCCC_SIM_INLINE void __assert_fail(const char *assertion, const char *,
                                           unsigned, const char *) {
  acccc_sim_trap(assertion);
}
}

// As under nvcc, these need no #include. They come after the declarations for
// the device, so that namespace std gets those too.
#include <cuda_runtime.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

// Clang calls it for <<<...>>>.
extern "C" ACCCC_SIM_API(__cudaPushCallConfiguration, dim3, dim3, size_t = 0,
                         cudaStream_t = nullptr);

// It calls these by name, with no regard for a declaration.
#ifndef __CUDA_ARCH__
asm(R"(
.pushsection .text
.irp name, __cudaPopCallConfiguration, cudaLaunchKernel, __cudaRegisterFatBinary, __cudaRegisterFunction, __cudaRegisterVar
\name: jmp *acccc_sim_\name@GOTPCREL(%rip)
.endr
__cudaRegisterFatBinaryEnd:
__cudaUnregisterFatBinary:
  ret
.popsection
)");
#endif

#endif
