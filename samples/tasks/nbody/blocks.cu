extern "C" {
#include "nbody.h"
}

/// The sources pass through shared memory, one for each thread at a time. The
/// sums have the host's order, so under -Kieee they have its bits.
__global__ void attractOnGpu(int n, const float *targets, const float *sources,
                             float *accelerations) {
  extern __shared__ float4 staged[];
  int rank = threadIdx.x, width = blockDim.x;
  int i = blockIdx.x * width + rank;
  // A thread beyond the last target still helps to stage.
  float3 self = make_float3(0, 0, 0), sum = self;
  if (i < n) {
    self =
        make_float3(targets[X * n + i], targets[Y * n + i], targets[Z * n + i]);
    sum = make_float3(accelerations[X * n + i], accelerations[Y * n + i],
                      accelerations[Z * n + i]);
  }
  for (int first = 0; first < n; first += width) {
    int count = min(width, n - first), j = first + rank;
    if (rank < count)
      staged[rank] = make_float4(sources[X * n + j], sources[Y * n + j],
                                 sources[Z * n + j], sources[Mass * n + j]);
    __syncthreads();
    for (int k = 0; k < count; k++) {
      float4 other = staged[k];
      float dx = other.x - self.x, dy = other.y - self.y, dz = other.z - self.z;
      float squared = dx * dx + dy * dy + dz * dz + SOFTENING;
      float pull = other.w / (squared * sqrtf(squared));
      sum.x += pull * dx, sum.y += pull * dy, sum.z += pull * dz;
    }
    __syncthreads();
  }
  if (i < n) {
    accelerations[X * n + i] = sum.x;
    accelerations[Y * n + i] = sum.y;
    accelerations[Z * n + i] = sum.z;
  }
}
