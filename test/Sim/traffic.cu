// Sectors of 32 bytes are counted for each request of a warp.
// RUN: %acccc -ta=sim %s -o %t
// RUN: env ACCCC_SIM_STATS=1 %t 2>&1 | FileCheck %s
// RUN: %t 2>&1 | count 0
#include "Inputs/harness.cuh"

constexpr int N = 64;

__global__ void patterns(const float *a, float *b, int *bins) {
  const int i = blockIdx.x * blockDim.x + threadIdx.x;
  // CHECK: sim: patterns: {{.*}}traffic.cu:[[#@LINE+1]]: loads: 2 requests, 8 sectors, 8 least, coalesced
  float sum = a[i];
  // CHECK-NEXT: traffic.cu:[[#@LINE+1]]: loads: 2 requests, 10 sectors, 8 least, coalesced
  sum += a[i + 1];
  // CHECK-NEXT: traffic.cu:[[#@LINE+1]]: loads: 2 requests, 16 sectors, 8 least, scattered
  sum += a[2 * i];
  // CHECK-NEXT: traffic.cu:[[#@LINE+1]]: loads: 2 requests, 2 sectors, 2 least, coalesced
  sum += a[N * N - 1];
  for (int k = 0; k < N; ++k) {
    // CHECK-NEXT: traffic.cu:[[#@LINE+1]]: loads: 128 requests, 512 sectors, 512 least, coalesced
    sum += a[k * N + i];
    // CHECK-NEXT: traffic.cu:[[#@LINE+1]]: loads: 128 requests, 4096 sectors, 512 least, scattered
    sum += a[i * N + k];
  }
  __shared__ float staged[N];
  staged[i] = sum;
  __syncthreads();
  // CHECK-NEXT: traffic.cu:[[#@LINE+1]]: stores: 2 requests, 8 sectors, 8 least, coalesced
  b[i] = staged[N - 1 - i];
  // CHECK-NEXT: traffic.cu:[[#@LINE+1]]: atomics: 2 requests, 2 sectors, 2 least, coalesced
  atomicAdd(bins + i % 8, 1);
}
// CHECK-NOT: sim:
CASE(all) {
  patterns<<<1, N>>>(Array<float>(N * N, 0), Array<float>(N), Array<int>(8, 0));
}
