#include "kernels.h"
#include <nanos_cuda.h>

static __device__ void runLane(PARAMETERS) {
  const int lane = blockIdx.x * blockDim.x + threadIdx.x;
  seen[lane] = applyLane(&w, a, b, r, lane, LANES);
}

static __global__ void launched(PARAMETERS) { runLane(ARGUMENTS); }

__global__ void byKernel(Manner, PARAMETERS) { runLane(ARGUMENTS); }

__global__ void byKernelWithCopies(Manner, PARAMETERS) { runLane(ARGUMENTS); }

__global__ void versionForGpu(Manner, PARAMETERS) { runLane(ARGUMENTS); }

void byLaunch(Manner, PARAMETERS) { launched<<<2, LANES / 2, 0, nanos_get_kernel_execution_stream()>>>(ARGUMENTS); }
