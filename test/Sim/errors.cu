// What a GPU would punish, or might let pass, is an error with its line.
// RUN: %acccc -ta=sim %s -o %t && bash %S/Inputs/each-fails.sh %t %s
// RUN: %acccc -ta=sim -O0 %s -o %t && bash %S/Inputs/each-fails.sh %t %s
#include "Inputs/harness.cuh"

#include <cassert>

__global__ void shift(const int *from, int *to) {
  // past: errors.cu:[[#@LINE+7]]: a load of 4 bytes at 0x{{.*}} is outside device memory: 0 bytes after an allocation (kernel shift, block 2,0,0, thread 32,0,0)
  // before: errors.cu:[[#@LINE+6]]: a load {{.*}} 4 bytes before an allocation (kernel shift, block 0,0,0, thread 0,0,0)
  // host: errors.cu:[[#@LINE+5]]: a load {{.*}} is outside device memory (kernel
  // freed: errors.cu:[[#@LINE+4]]: a load {{.*}} it was freed
  // skewed: errors.cu:[[#@LINE+3]]: a load {{.*}} is not aligned to 4 bytes
  // partial: errors.cu:[[#@LINE+2]]: a load {{.*}} runs 1 bytes past the end
  const int at = blockIdx.x * blockDim.x + threadIdx.x;
  const int value = from[at];
  // null: errors.cu:[[#@LINE+1]]: a store of 4 bytes {{.*}} the pointer is null
  to[at] = value;
}
CASE(past) { shift<<<3, 33>>>(Array<int>(98), Array<int>(99)); }
CASE(before) { shift<<<3, 33>>>(Array<int>(99) - 1, Array<int>(99)); }
CASE(null) { shift<<<1, 1>>>(Array<int>(1), nullptr); }
CASE(host) {
  static int onHost;
  shift<<<1, 1>>>(&onHost, Array<int>(1));
}
CASE(freed) {
  const Array<int> gone(1);
  OK(cudaFree(gone));
  shift<<<1, 1>>>(gone, Array<int>(1));
}
CASE(skewed) { shift<<<1, 1>>>((int *)(Array<char>(8) + 2), Array<int>(1)); }
CASE(partial) { shift<<<1, 1>>>((int *)Array<char>(3).data, Array<int>(1)); }

// wild: errors.cu:[[#@LINE+1]]: a store {{.*}} the pointer was never written
__global__ void follow(int **rows) { rows[0][5] = 1; }
CASE(wild) { follow<<<1, 1>>>(Array<int *>(1)); }

// vector: errors.cu:[[#@LINE+1]]: a vector at {{.*}} is not aligned to 16 bytes
__global__ void copyVector(float *a) { *(float4 *)a = *(float4 *)(a + 6); }
CASE(vector) { copyVector<<<1, 1>>>(Array<float>(16)); }

struct Record {
  char bytes[100];
};
// record: errors.cu:[[#@LINE+1]]: a load of 100 bytes {{.*}} runs 50 bytes past
__global__ void copyRecord(Record *a) { a[0] = a[1]; }
CASE(record) { copyRecord<<<1, 1>>>((Record *)Array<char>(150).data); }

// fill: errors.cu:[[#@LINE+1]]: a store of 101 bytes {{.*}} runs 1 bytes past
__global__ void clear(char *a, int n) { memset(a, 0, n); }
CASE(fill) { clear<<<1, 1>>>(Array<char>(100), 101); }

// atomic: errors.cu:[[#@LINE+1]]: an atomic update of 4 bytes {{.*}} outside device memory
__global__ void count(int *bins) { atomicAdd(bins + threadIdx.x, 1); }
CASE(atomic) { count<<<1, 5>>>(Array<int>(4)); }

__constant__ int table[4];
// constant: errors.cu:[[#@LINE+1]]: a store {{.*}} is in constant memory
__global__ void overwrite() { table[threadIdx.x] = 1; }
CASE(constant) { overwrite<<<1, 4>>>(); }

__global__ void stage(int *out) {
  __shared__ int first[64], second[64];
  extern __shared__ int third[];
  second[threadIdx.x % 64] = 0;
  // shared: errors.cu:[[#@LINE+1]]: a store {{.*}} outside shared memory: at byte 256 of 'first', which has 256
  first[threadIdx.x] = 1;
  // dynamic: errors.cu:[[#@LINE+1]]: a store {{.*}} at byte 252 of the dynamic array, which has 252
  third[threadIdx.x] = 2;
  __syncthreads();
  *out = first[0] + second[0] + third[0];
}
CASE(shared) { stage<<<1, 65, 1024>>>(Array<int>(1)); }
CASE(dynamic) { stage<<<1, 64, 252>>>(Array<int>(1)); }
// roomy: errors.cu:{{.*}}: a block has {{49408|49664}} bytes of shared memory, and may have 49152
CASE(roomy) { stage<<<1, 64, 48 * 1024>>>(Array<int>(1)); }

__global__ void diverge(int *out) {
  // barrier-DAG: not all threads reach this barrier: others wait at
  // barrier-DAG: errors.cu:[[#@LINE+3]]
  // barrier-DAG: errors.cu:[[#@LINE+4]]
  if (threadIdx.x < 16)
    __syncthreads();
  out[threadIdx.x] = 1;
  __syncthreads();
}
CASE(barrier) { diverge<<<1, 32>>>(Array<int>(32)); }

__global__ void halfWarp(int *out, unsigned mask) {
  if (threadIdx.x < 16)
    // stuck: errors.cu:[[#@LINE+2]]: deadlock: the mask 0xffffffff names lane 16, which waits for something else at {{.*}}errors.cu:[[#@LINE+3]]
    // mask: errors.cu:[[#@LINE+1]]: lane 15 is not in its own mask 0x00007fff
    out[threadIdx.x] = __shfl_down_sync(mask, threadIdx.x, 1);
  __syncthreads();
}
CASE(stuck) { halfWarp<<<1, 32>>>(Array<int>(32), ~0U); }
CASE(mask) { halfWarp<<<1, 32>>>(Array<int>(32), 0x7fff); }

__global__ void meetGrid(int *arrived) {
  atomicAdd(arrived, 1);
  // spin: errors.cu:[[#@LINE+1]]: deadlock: the thread waits for a value that nobody in its block writes
  while (*(volatile int *)arrived < gridDim.x)
    ;
}
CASE(spin) { meetGrid<<<2, 1>>>(Array<int>(1, 0)); }

// assertion: errors.cu:[[#@LINE+1]]: assertion failed: threadIdx.y != 2 (kernel insist, block 0,0,0, thread 0,2,0)
__global__ void insist() { assert(threadIdx.y != 2); }
CASE(assertion) { insist<<<1, dim3(1, 4)>>>(); }

// division: errors.cu:[[#@LINE+1]]: an integer division by zero
__global__ void divide(int *a) { a[0] /= a[1]; }
CASE(division) { divide<<<1, 1>>>(Array<int>(2, 0)); }

__device__ int descend(int depth) {
  volatile char frame[1 << 16];
  frame[depth] = 1;
  return depth ? descend(depth - 1) + frame[depth] : 0;
}
// stack: the thread overran its 512 KiB of local memory
__global__ void recurse(int *out, int depth) { *out = descend(depth); }
CASE(stack) { recurse<<<1, 1>>>(Array<int>(1), 100); }

// overlong: the target of a copy, 404 bytes at {{.*}} runs 4 bytes past
CASE(overlong) {
  int values[101] = {};
  cudaMemcpy(Array<int>(100), values, sizeof values, cudaMemcpyHostToDevice);
}
// backwards: the target of a copy, 4 bytes at {{.*}} is in device memory, not on the host
CASE(backwards) {
  int value = 0;
  cudaMemcpy(Array<int>(1), &value, sizeof value, cudaMemcpyDeviceToHost);
}
