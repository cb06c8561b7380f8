// What the hand-written CUDA versions need: checked calls and device arrays.
#ifndef SAMPLES_DEVICE_CUH
#define SAMPLES_DEVICE_CUH

extern "C" {
#include "support.h"
}

#include <cuda_runtime.h>

#define CHECK(call) checkCuda(call, __FILE__, __LINE__)

inline void checkCuda(cudaError_t status, const char *file, int line) {
  if (status != cudaSuccess)
    fail("%s:%d: %s", file, line, cudaGetErrorString(status));
}

constexpr int WarpSize = 32;

inline int blocksFor(long items, int perBlock) {
  return (int)((items + perBlock - 1) / perBlock);
}

/// The blocks of a kernel that loops over its items: no more than run at once.
inline int residentBlocks(long items, int perBlock, int perMultiprocessor) {
  int device, multiprocessors;
  CHECK(cudaGetDevice(&device));
  CHECK(cudaDeviceGetAttribute(&multiprocessors, cudaDevAttrMultiProcessorCount,
                               device));
  int most = multiprocessors * perMultiprocessor;
  int wanted = blocksFor(items, perBlock);
  return wanted < most ? wanted : most;
}

template <typename T> class DeviceArray {
public:
  explicit DeviceArray(size_t count) : bytes(count * sizeof(T)) {
    CHECK(cudaMalloc((void **)&data, bytes));
  }
  DeviceArray(size_t count, const T *host) : DeviceArray(count) {
    upload(host);
  }
  DeviceArray(const DeviceArray &) = delete;
  DeviceArray &operator=(const DeviceArray &) = delete;
  ~DeviceArray() { CHECK(cudaFree(data)); }

  void clear() { CHECK(cudaMemsetAsync(data, 0, bytes)); }
  void upload(const T *host) {
    CHECK(cudaMemcpy(data, host, bytes, cudaMemcpyHostToDevice));
  }
  /// Also reports the errors of the kernels before it.
  void download(T *host) const {
    CHECK(cudaGetLastError());
    CHECK(cudaMemcpy(host, data, bytes, cudaMemcpyDeviceToHost));
  }

  T *data = nullptr;
  const size_t bytes;
};

#endif
