// Kernels that are right only by luck are wrong here, whatever the seed.
// RUN: %acccc -ta=sim %s -o %t
// RUN: for seed in 1 2 3 4 5; do env ACCCC_SIM_SEED=$seed %t > %t.$seed || exit; done
// A seed fixes the order.
// RUN: env ACCCC_SIM_SEED=1 %t | diff - %t.1
// RUN: not diff %t.1 %t.2
#include "Inputs/harness.cuh"

#include <algorithm>
#include <cmath>

enum Barrier { None,
               AfterWriting,
               AfterReading };

template <Barrier Missing>
__global__ void rotate(float *out) {
  __shared__ float ring[64];
  float value = threadIdx.x;
  for (int round = 0; round < 2; ++round) {
    ring[threadIdx.x] = value;
    if (Missing != AfterWriting)
      __syncthreads();
    value = ring[(threadIdx.x + 1) % 64];
    if (Missing != AfterReading)
      __syncthreads();
  }
  out[threadIdx.x] = value;
}
template <Barrier Missing>
bool rotates() {
  const Array<float> out(64);
  rotate<Missing><<<1, 64>>>(out);
  int from = 2;
  const std::vector<float> values = out.get();
  return std::all_of(values.begin(), values.end(),
                     [&](float value) { return value == from++ % 64; });
}
CASE(missingBarriers) {
  REQUIRE(rotates<None>());
  REQUIRE(!rotates<AfterWriting>());
  REQUIRE(!rotates<AfterReading>());
}

__global__ void increment(int *count) { *count += 1; }
CASE(missingAtomic) {
  const Array<int> count(1, 0);
  increment<<<1, 256>>>(count);
  REQUIRE(count.get()[0] < 256);
}

__global__ void queueUp(int *next, int *order) {
  order[atomicAdd(next, 1)] = blockIdx.x + threadIdx.x;
}
CASE(shuffledOrder) {
  for (const auto [blocks, threads] : {std::pair(100, 1), std::pair(1, 100)}) {
    const Array<int> order(100);
    queueUp<<<blocks, threads>>>(Array<int>(1, 0), order);
    const std::vector<int> seen = order.get();
    REQUIRE(!std::is_sorted(seen.begin(), seen.end()));
    for (const int each : seen)
      printf("%d\n", each);
  }
}

__global__ void readFresh(double *out) {
  __shared__ double cell;
  out[blockIdx.x] = cell;
  cell = 1;
}
__global__ void readAbsentLane(float *out) {
  out[threadIdx.x] = __shfl_down_sync(~0U, 1.0f, 1);
}
CASE(poison) {
  REQUIRE(std::isnan(Array<float>(3).get()[1]));
  REQUIRE(std::isnan(Array<double>(3).get()[2]));
  const Array<double> cells(3, 0);
  readFresh<<<3, 1>>>(cells);
  for (const double cell : cells.get())
    REQUIRE(std::isnan(cell));
  const Array<float> lanes(5, 0);
  readAbsentLane<<<1, 5>>>(lanes);
  REQUIRE(lanes.get()[3] == 1 && std::isnan(lanes.get()[4]));
}
