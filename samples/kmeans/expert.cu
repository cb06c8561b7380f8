#include "../common/device.cuh"
extern "C" {
#include "kmeans.h"
}

#include <float.h>

namespace {

static_assert(Features == WarpSize && Clusters <= WarpSize,
              "a lane sums one feature, and counts one cluster");
constexpr int Warps = 4, Threads = Warps * WarpSize;
// As many as its shared memory lets an A100 run.
constexpr int BlocksPerMultiprocessor = 3;

struct Totals {
  double sums[Clusters][Features];
  int members[Clusters];
};

__device__ int nearestCentre(const float *staged, const float4 *centres) {
  float point[Features];
#pragma unroll
  for (int f = 0; f < Features; f++)
    point[f] = staged[f];
  float least = FLT_MAX;
  int nearest = 0;
#pragma unroll 4
  for (int c = 0; c < Clusters; c++) {
    float sum = 0;
#pragma unroll
    for (int f = 0; f < Features; f += 4) {
      float4 centre = centres[(c * Features + f) / 4];
      float d0 = point[f] - centre.x, d1 = point[f + 1] - centre.y;
      float d2 = point[f + 2] - centre.z, d3 = point[f + 3] - centre.w;
      sum = sum + d0 * d0 + d1 * d1 + d2 * d2 + d3 * d3;
    }
    if (sum < least)
      least = sum, nearest = c;
  }
  return nearest;
}

/// Reads each point once. A warp stages 32 points with a lane for each feature,
/// labels them with a lane for each point, and adds them to sums of its own.
__global__ void __launch_bounds__(Threads)
    assign(int n, const float *__restrict__ points,
           const float4 *__restrict__ centres, int *__restrict__ labels,
           Totals *totals) {
  __shared__ float4 nearby[Clusters * Features / 4];
  // The odd row length spreads a column over all banks.
  __shared__ float staged[Warps][WarpSize][Features + 1];
  __shared__ double sums[Warps][Clusters][Features];
  int lane = threadIdx.x % WarpSize, warp = threadIdx.x / WarpSize, members = 0;
  for (int k = threadIdx.x; k < Clusters * Features / 4; k += Threads)
    nearby[k] = centres[k];
  for (int c = 0; c < Clusters; c++)
    sums[warp][c][lane] = 0;
  __syncthreads();

  for (int first = blockIdx.x * Threads + warp * WarpSize; first < n;
       first += gridDim.x * Threads) {
    int count = min(n - first, WarpSize);
#pragma unroll
    for (int k = 0; k < WarpSize; k++)
      staged[warp][k][lane] =
          points[(size_t)min(first + k, n - 1) * Features + lane];
    __syncwarp();
    int label = nearestCentre(staged[warp][lane], nearby);
    if (lane < count)
      labels[first + lane] = label;
    for (int k = 0; k < count; k++) {
      int c = __shfl_sync(~0U, label, k);
      sums[warp][c][lane] += staged[warp][k][lane];
      members += c == lane;
    }
    __syncwarp();
  }

  __syncthreads();
  for (int c = warp; c < Clusters; c += Warps) {
    double sum = 0;
    for (int other = 0; other < Warps; other++)
      sum += sums[other][c][lane];
    atomicAdd(&totals->sums[c][lane], sum);
  }
  if (lane < Clusters)
    atomicAdd(&totals->members[lane], members);
}

__global__ void recentre(const Totals *totals, float *centres) {
  int c = blockIdx.x, f = threadIdx.x, members = totals->members[c];
  if (members > 0)
    centres[c * Features + f] = (float)(totals->sums[c][f] / members);
}

} // namespace

void cluster(int n, int rounds, Point *points, Point *centres, int *labels) {
  if (rounds < 1)
    return;
  DeviceArray<float> features((size_t)n * Features, *points);
  DeviceArray<float> means(Clusters * Features, *centres);
  DeviceArray<int> nearest(n);
  DeviceArray<Totals> totals(1);
  int blocks = residentBlocks(n, Threads, BlocksPerMultiprocessor);
  for (int round = 0; round < rounds; round++) {
    totals.clear();
    assign<<<blocks, Threads>>>(n, features.data, (const float4 *)means.data,
                                nearest.data, totals.data);
    recentre<<<Clusters, Features>>>(totals.data, means.data);
  }
  means.download(*centres);
  nearest.download(labels);
}
