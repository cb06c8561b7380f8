// What generated kernels use, besides CUDA itself. nvcc reads it as CUDA, and
// the simulated device as C++, after its own definitions of CUDA's names.
#ifndef ACCCC_KERNEL_CUH
#define ACCCC_KERNEL_CUH

#include <acccc/device/atomics.cuh>
#include <acccc/device/complex.cuh>
#include <acccc/device/maths.cuh>
#include <acccc/device/memory.cuh>
#include <acccc/device/threads.cuh>

// Follows each kernel. The simulated device finds kernels by it.
#ifndef ACCCC_EXPORT
#define ACCCC_EXPORT(kernel)
#endif

#endif
