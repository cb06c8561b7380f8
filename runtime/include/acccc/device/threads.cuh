// How the threads of a grid work together.
#ifndef ACCCC_DEVICE_THREADS_CUH
#define ACCCC_DEVICE_THREADS_CUH

#include <acccc/device/basics.cuh>

ACCCC_DEVICE long acccc_block_number() {
  return (long(blockIdx.z) * gridDim.y + blockIdx.y) * gridDim.x + blockIdx.x;
}

ACCCC_DEVICE long acccc_block_count() {
  return long(gridDim.z) * gridDim.y * gridDim.x;
}

// The same value, which the compiler cannot trace to where it came from.
ACCCC_DEVICE unsigned acccc_opaque(unsigned value) {
  asm volatile("" : "+r"(value));
  return value;
}

// A block of one dimension as a team, named by its board in shared memory.
ACCCC_DEVICE int acccc_rank(void *) { return int(threadIdx.x); }
ACCCC_DEVICE void *acccc_posted(void *board, int) { return board; }
ACCCC_DEVICE void *acccc_post(void *board, long) {
  __syncthreads(); // All have read what was posted before.
  return board;
}

// For the types that CUDA's own shuffle does not take.
template <class T>
ACCCC_DEVICE T acccc_shuffle_down(unsigned mask, T value, int distance) {
  struct Words {
    unsigned each[(sizeof(T) + 3) / 4];
  };
  Words words = acccc_bits_as<Words>(value);
  for (unsigned &word : words.each)
    word = __shfl_down_sync(mask, word, distance);
  return acccc_bits_as<T>(words);
}

// Whether all other blocks have been here. What their first threads wrote
// before can then be read. The ticket starts as zero, and is zero again at the
// end.
ACCCC_DEVICE bool acccc_ends_last(void *ticket) {
  bool is_last = false;
  if (threadIdx.x == 0 && threadIdx.y == 0 && threadIdx.z == 0) {
    const unsigned last = unsigned(acccc_block_count() - 1);
    __threadfence();
    is_last = atomicInc(static_cast<unsigned *>(ticket), last) == last;
    __threadfence();
  }
  return __syncthreads_or(is_last) != 0;
}

#endif
