// Correct kernels give their answers in any order of the threads.
// RUN: %acccc -ta=sim %s -o %t && %t | FileCheck %s
// RUN: env ACCCC_SIM_SEED=2 %t && env ACCCC_SIM_SEED=3 %t
// RUN: %acccc -ta=sim -O0 %s -o %t && %t
// The same text is CUDA.
// RUN: %if cuda %{ %acccc -ta=nvidia -c %s -o %t.o %}
#include "Inputs/harness.cuh"

#include <algorithm>
#include <cmath>

constexpr unsigned WholeWarp = ~0U;

__global__ void visit(int *visits) {
  const dim3 size = blockDim;
  const int block = (blockIdx.z * gridDim.y + blockIdx.y) * gridDim.x + blockIdx.x;
  visits[((block * size.z + threadIdx.z) * size.y + threadIdx.y) * size.x +
         threadIdx.x] += 1;
}
CASE(eachThreadRunsOnce) {
  const Array<int> visits(6 * 4 * 2 * 7 * 5 * 3, 0);
  visit<<<dim3(6, 4, 2), dim3(7, 5, 3)>>>(visits);
  REQUIRE(visits.get() == std::vector<int>(visits.count, 1));
}

template <class T, int Size>
__global__ void scan(T *out) {
  __shared__ T sums[Size];
  sums[threadIdx.x] = 1;
  for (int step = 1; step < Size; step *= 2) {
    __syncthreads();
    const T left = threadIdx.x >= step ? sums[threadIdx.x - step] : 0;
    __syncthreads();
    sums[threadIdx.x] += left;
  }
  out[blockIdx.x * Size + threadIdx.x] = sums[threadIdx.x];
}
CASE(barriers) {
  const Array<double> out(3 * 1024);
  scan<double, 1024><<<3, 1024>>>(out);
  int at = 0;
  for (const double sum : out.get())
    REQUIRE(sum == at++ % 1024 + 1);
}

__global__ void vote(int *out, int stay) {
  extern __shared__ int board[];
  if (threadIdx.x >= stay)
    return;
  board[threadIdx.x] = threadIdx.x;
  const int odd = __syncthreads_count(threadIdx.x % 2);
  const int some = __syncthreads_or(threadIdx.x == 7) + 2 * __syncthreads_or(0);
  const int all = __syncthreads_and(threadIdx.x != 7) + 2 * __syncthreads_and(5);
  if (threadIdx.x == 0)
    *(int4 *)out = make_int4(odd, some, all, board[stay - 1]);
}
CASE(endedThreadsAreNotAwaited) {
  const Array<int> out(4);
  vote<<<1, 100, 50 * sizeof(int)>>>(out, 50);
  REQUIRE(out.get() == std::vector{25, 1, 2, 49});
}

__global__ void exchange(int *wrong) {
  const int lane = (threadIdx.y * blockDim.x + threadIdx.x) % warpSize;
  const unsigned half = lane < 16 ? 0xffff : 0xffff0000;
  const bool holds[] = {
      __shfl_sync(WholeWarp, lane + 0.5, 3) == 3.5,
      __shfl_sync(WholeWarp, lane, 9, 8) == lane / 8 * 8 + 1,
      __shfl_up_sync(WholeWarp, lane, 2, 16) == (lane % 16 < 2 ? lane : lane - 2),
      __shfl_down_sync(WholeWarp, long(lane) << 40, 5) >> 40 == (lane < 27 ? lane + 5 : lane),
      __shfl_xor_sync(half, float(lane), 3) == (lane ^ 3),
      __shfl_xor_sync(WholeWarp, lane, 16, 16) == lane % 16,
      __ballot_sync(WholeWarp, lane % 4 == 0) == 0x11111111,
      __ballot_sync(half, 1) == half,
      __any_sync(half, lane == 20) == (lane >= 16),
      __all_sync(half, lane != 20) == (lane < 16),
      __match_any_sync(WholeWarp, lane / 4) == 0xfU << lane / 4 * 4};
  for (int test = 0; test < sizeof holds; ++test)
    atomicOr(wrong, !holds[test] << test);
  __shared__ int ring[64];
  int *own = ring + threadIdx.y / 4 * 32;
  own[lane] = lane;
  __syncwarp();
  atomicOr(wrong, (own[31 - lane] != 31 - lane) << 30);
}
CASE(warps) {
  const Array<int> wrong(1, 0);
  exchange<<<2, dim3(8, 8)>>>(wrong);
  REQUIRE(wrong.get()[0] == 0);
}

struct Totals {
  int sum, least, most, lock, guarded;
  unsigned wrapped;
  unsigned long long bits;
  double halves;
};
__global__ void update(Totals *all) {
  const int id = blockIdx.x * blockDim.x + threadIdx.x;
  atomicAdd(&all->sum, id);
  atomicMin(&all->least, -id);
  atomicMax(&all->most, id);
  atomicInc(&all->wrapped, 299);
  atomicOr(&all->bits, 1ULL << id % 40);
  atomicAdd(&all->halves, 0.5);
  while (atomicCAS(&all->lock, 0, 1) != 0)
    ;
  __threadfence();
  all->guarded += 1;
  __threadfence();
  atomicExch(&all->lock, 0);
}
CASE(atomics) {
  const Array<Totals> totals(1, 0);
  update<<<10, 100>>>(totals);
  const Totals all = totals.get()[0];
  REQUIRE(all.sum == 499500 && all.least == -999 && all.most == 999);
  REQUIRE(all.wrapped == 100 && all.bits == (1ULL << 40) - 1);
  REQUIRE(all.halves == 500 && all.guarded == 1000);
}

__global__ void setLastShort(short *values) {
  atomicOr((unsigned *)(values + 2), 0xffff);
}
CASE(anAtomicWordMayReachPastAShort) {
  const Array<short> values(3, 0);
  setLastShort<<<1, 1>>>(values);
  REQUIRE(values.get() == std::vector<short>{0, 0, -1});
}

__global__ void relay(volatile int *baton) {
  while (*baton != threadIdx.x)
    ;
  *baton = threadIdx.x + 1;
}
CASE(spinningLetsOthersRun) {
  const Array<int> baton(1, 0);
  relay<<<1, 64>>>(baton);
  REQUIRE(baton.get()[0] == 64);
}

__host__ __device__ float formula(float x) {
  return sinf(x) + std::exp(x) * sqrt(x) + pow(x, 1.5f) + min(x, 2.0f);
}
struct Odd {
  char tag;
  double scale;
};
template <class Body>
__global__ void apply(bool flag, Odd odd, short offset, Body body, float *out) {
  if (flag && odd.tag == 'k')
    out[threadIdx.x] = body(float(threadIdx.x * odd.scale + offset));
}
struct Formula {
  __device__ float operator()(float x) const { return formula(x); }
};
CASE(argumentsAndMathsHaveTheHostsBits) {
  const Array<float> out(64);
  apply<<<1, 64>>>(true, Odd{'k', 0.25}, short(1), Formula(), out.data);
  volatile float x = 1;
  for (const float value : out.get()) {
    REQUIRE(value == formula(x));
    x = x + 0.25f;
  }
}

// CHECK: thread 0 of 1 says 2.5
__global__ void greet() {
  printf("thread %d of %u says %g\n", threadIdx.x, blockDim.x, 2.5f);
}
CASE(printing) { greet<<<1, 1>>>(); }
