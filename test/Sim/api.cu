// CUDA's runtime API, and the limits of a launch.
// RUN: %acccc -ta=sim %s -o %t
// RUN: env ACCCC_SIM_DEVICES=2 ACCCC_SIM_MEMORY=64M %t 2>&1 | FileCheck %s
// RUN: env ACCCC_SIM_DEVICES=0 not %t absent
// RUN: env ACCCC_SIM_MEMORY=lots %t symbols 2>&1 | FileCheck %s --check-prefix=BAD
// BAD: warning: ACCCC_SIM_MEMORY=lots is ignored
// RUN: %if cuda %{ %acccc -ta=nvidia -c %s -o %t.o %}
#include "Inputs/harness.cuh"

__global__ void set(int *cell, int value) { *cell = value; }
__global__ void twice(int *cell) { *cell *= 2; }

static int *pinnedCell() {
  int *cell = nullptr;
  OK(cudaMallocHost(&cell, sizeof *cell));
  *cell = 0;
  return cell;
}
static cudaStream_t newStream(unsigned flags = cudaStreamDefault) {
  cudaStream_t stream;
  OK(cudaStreamCreateWithFlags(&stream, flags));
  return stream;
}

CASE(workIsDeferred) {
  int *first = pinnedCell(), *second = pinnedCell();
  const cudaStream_t one = newStream(), other = newStream();
  const Array<int> cell(1);
  set<<<1, 1, 0, one>>>(cell, 7);
  OK(cudaMemcpyAsync(first, cell, sizeof(int), cudaMemcpyDeviceToHost, one));
  set<<<1, 1, 0, other>>>(second, 8);
  REQUIRE(*first == 0 && cudaStreamQuery(one) == cudaErrorNotReady);
  OK(cudaStreamSynchronize(one));
  REQUIRE(*first == 7 && *second == 0);
  while (cudaStreamQuery(other) == cudaErrorNotReady)
    ;
  REQUIRE(*second == 8);
  OK(cudaStreamDestroy(one));
  REQUIRE(cudaStreamSynchronize(one) == cudaErrorInvalidResourceHandle);
  REQUIRE(cudaGetLastError() == cudaErrorInvalidResourceHandle);
  OK(cudaFreeHost(first));
}

CASE(nullStreamOrdersBlockingStreams) {
  int *cell = pinnedCell(), *apart = pinnedCell();
  const cudaStream_t before = newStream(), after = newStream();
  set<<<1, 1, 0, newStream(cudaStreamNonBlocking)>>>(apart, 1);
  set<<<1, 1, 0, before>>>(cell, 3);
  twice<<<1, 1>>>(cell);
  twice<<<1, 1, 0, after>>>(cell);
  OK(cudaStreamSynchronize(after));
  REQUIRE(*cell == 12 && *apart == 0);
}

CASE(events) {
  int *cell = nullptr;
  OK(cudaMallocManaged(&cell, sizeof *cell));
  const cudaStream_t one = newStream(), other = newStream();
  cudaEvent_t start, end;
  OK(cudaEventCreate(&start));
  OK(cudaEventCreate(&end));
  set<<<1, 1, 0, one>>>(cell, 5);
  OK(cudaEventRecord(start, one));
  set<<<1, 1, 0, one>>>(pinnedCell(), 0);
  OK(cudaStreamWaitEvent(other, start));
  twice<<<1, 1, 0, other>>>(cell);
  OK(cudaEventRecord(end, other));
  float elapsed = -1;
  REQUIRE(cudaEventElapsedTime(&elapsed, start, end) == cudaErrorNotReady);
  OK(cudaEventSynchronize(end));
  OK(cudaEventElapsedTime(&elapsed, start, end));
  REQUIRE(*cell == 10 && elapsed >= 0);
  OK(cudaEventDestroy(start));
  OK(cudaFree(cell));
}

CASE(copies) {
  int from[3][4] = {{1, 2, 3, 4}, {5, 6, 7, 8}, {9, 10, 11, 12}};
  int *rows = nullptr;
  size_t pitch = 0;
  OK(cudaMallocPitch(&rows, &pitch, 2 * sizeof(int), 3));
  OK(cudaMemcpy2DAsync(rows, pitch, &from[0][1], sizeof from[0], 2 * sizeof(int),
                       3, cudaMemcpyHostToDevice));
  from[0][1] = 0; // Memory that is not pinned has been read by now.
  const Array<int> packed(6);
  OK(cudaMemcpy2D(packed, 2 * sizeof(int), rows, pitch, 2 * sizeof(int), 3,
                  cudaMemcpyDefault));
  REQUIRE(packed.get() == std::vector{2, 3, 6, 7, 10, 11});
  REQUIRE(cudaMemcpy2D(rows, 4, from, 4, 8, 2, cudaMemcpyHostToDevice) ==
          cudaErrorInvalidPitchValue);
  OK(cudaFree(rows));
  REQUIRE(cudaFree(rows) == cudaErrorInvalidValue);
}

__constant__ int weights[3] = {1, 2, 3};
static __device__ int total = 100;
__global__ void weigh() { atomicAdd(&total, weights[threadIdx.x]); }
CASE(symbols) {
  int value = 20;
  OK(cudaMemcpyToSymbol(weights, &value, sizeof value, sizeof value));
  weigh<<<1, 3>>>();
  int *address = nullptr;
  OK(cudaGetSymbolAddress((void **)&address, total));
  twice<<<1, 1>>>(address);
  OK(cudaMemcpyFromSymbol(&value, total, sizeof value));
  REQUIRE(value == 248);
  REQUIRE(cudaMemcpyToSymbol(weights, &value, 4, 12) == cudaErrorInvalidValue);
  REQUIRE(cudaMemcpyToSymbol(value, &value, 4) == cudaErrorInvalidSymbol);
}

CASE(absent) { OK(cudaFree(nullptr)); }

CASE(devices) {
  int count = 0, value = 0;
  OK(cudaGetDeviceCount(&count));
  REQUIRE(count == 2 && cudaSetDevice(2) == cudaErrorInvalidDevice);
  const Array<int> onFirst(1, 0);
  OK(cudaSetDevice(1));
  size_t left = 0, all = 0;
  OK(cudaMemGetInfo(&left, &all));
  REQUIRE(left == 64 << 20 && all == left);
  for (int round = 0; round < 100; ++round) {
    void *whole = nullptr, *more = nullptr;
    OK(cudaMalloc(&whole, all));
    REQUIRE(cudaMalloc(&more, 1) == cudaErrorMemoryAllocation);
    OK(cudaFree(whole));
  }
  // Each device has its own variables.
  OK(cudaMemcpyFromSymbol(&value, total, sizeof value));
  REQUIRE(value == 100);
  const Array<int> onSecond(1);
  set<<<1, 1>>>(onSecond, 9);
  OK(cudaMemcpy(onFirst, onSecond, sizeof(int), cudaMemcpyDeviceToDevice));
  OK(cudaDeviceReset());
  OK(cudaSetDevice(0));
  REQUIRE(onFirst.get()[0] == 9);
  cudaDeviceProp facts;
  OK(cudaGetDeviceProperties(&facts, 1));
  OK(cudaDeviceGetAttribute(&value, cudaDevAttrMaxGridDimY, 1));
  REQUIRE(facts.warpSize == 32 && value == 65535);
  printf("%s\n", cudaGetErrorName(cudaGetLastError()));
  fflush(stdout);
  // CHECK: cudaErrorMemoryAllocation
}

struct Bulk {
  char bytes[4097];
};
__global__ void idle() {}
__global__ void __launch_bounds__(2 * 32) bounded() {}
__global__ void laden(Bulk) {}
#define REFUSED(...) \
  __VA_ARGS__;       \
  REQUIRE(cudaGetLastError() == cudaErrorInvalidConfiguration)
CASE(limits) {
  idle<<<dim3(1, 65535), 1, 48 * 1024>>>();
  idle<<<1, dim3(4, 4, 64)>>>();
  bounded<<<1, 64>>>();
  OK(cudaGetLastError());
  // CHECK-NEXT: error: kernel idle cannot be launched: gridDim.x is 0
  REFUSED(idle<<<0, 1>>>());
  // CHECK-NEXT: gridDim.x is 2147483648, not from 1 to 2147483647
  REFUSED(idle<<<1U << 31, 1>>>());
  // CHECK-NEXT: gridDim.y is 65536, not from 1 to 65535
  REFUSED(idle<<<dim3(1, 65536), 1>>>());
  // CHECK-NEXT: blockDim.z is 65, not from 1 to 64
  REFUSED(idle<<<1, dim3(1, 1, 65)>>>());
  // CHECK-NEXT: a block has 1056 threads, and may have 1024
  REFUSED(idle<<<1, dim3(32, 33)>>>());
  // CHECK-NEXT: a block has 65 threads, and __launch_bounds__ allows 64
  REFUSED(bounded<<<1, 65>>>());
  // CHECK-NEXT: a block has 49153 bytes of shared memory
  REFUSED(idle<<<1, 1, 48 * 1024 + 1>>>());
  // CHECK-NEXT: its arguments take 4097 bytes, and may take 4096
  REFUSED(laden<<<1, 1>>>(Bulk()));
}

CASE(streamOrderedMemory) {
  const cudaStream_t stream = newStream(cudaStreamNonBlocking);
  int *cells = nullptr, *seen = pinnedCell();
  OK(cudaMallocAsync(&cells, 6 * sizeof(int), stream));
  OK(cudaMemset2DAsync(cells, 3 * sizeof(int), 1, sizeof(int), 2, stream));
  OK(cudaMemcpyAsync(seen, cells + 3, sizeof(int), cudaMemcpyDefault, stream));
  OK(cudaFreeAsync(cells, stream));
  OK(cudaLaunchHostFunc(stream, [](void *cell) { ++*(int *)cell; }, seen));
  OK(cudaStreamSynchronize(stream));
  REQUIRE(*seen == 0x01010102);
}

CASE(peerCopies) {
  const Array<int> near(1);
  set<<<1, 1, 0, newStream(cudaStreamNonBlocking)>>>(near, 5);
  OK(cudaSetDevice(1));
  const Array<int> far(1);
  OK(cudaMemcpyPeer(far, 1, near, 0, sizeof(int)));
  REQUIRE(far.get()[0] == 5);
  cudaPointerAttributes facts;
  OK(cudaPointerGetAttributes(&facts, far));
  REQUIRE(facts.type == cudaMemoryTypeDevice && facts.device == 1);
  OK(cudaPointerGetAttributes(&facts, pinnedCell()));
  REQUIRE(facts.type == cudaMemoryTypeHost);
  OK(cudaSetDevice(0));
}

CASE(hints) {
  OK(cudaFuncSetCacheConfig(set, cudaFuncCachePreferL1));
  OK(cudaFuncSetAttribute(set, cudaFuncAttributeMaxDynamicSharedMemorySize, 1024));
  int blocks = 0;
  OK(cudaOccupancyMaxActiveBlocksPerMultiprocessor(&blocks, set, 256, 0));
  REQUIRE(blocks == 8);
}
