/* CUDA's runtime API for the simulated device, with its overloads for C++. */
#ifndef ACCCC_SIM_CUDA_RUNTIME_H
#define ACCCC_SIM_CUDA_RUNTIME_H

#include "cuda_runtime_api.h"

#ifdef __cplusplus
extern "C++" {
// NOLINTBEGIN(readability-identifier-naming,bugprone-macro-parentheses)

// The cast selects the C function, and so ends the recursion.
#define ACCCC_SIM_ANY_POINTER(name, parameters, ...)                           \
  template <class T> cudaError_t name parameters {                             \
    return name((void **)out, __VA_ARGS__);                                    \
  }
ACCCC_SIM_ANY_POINTER(cudaMalloc, (T * *out, size_t bytes), bytes)
ACCCC_SIM_ANY_POINTER(cudaMallocAsync,
                      (T * *out, size_t bytes, cudaStream_t stream), bytes,
                      stream)
ACCCC_SIM_ANY_POINTER(cudaMallocHost, (T * *out, size_t bytes), bytes)
ACCCC_SIM_ANY_POINTER(cudaMallocPitch,
                      (T * *out, size_t *pitch, size_t width, size_t rows),
                      pitch, width, rows)
ACCCC_SIM_ANY_POINTER(cudaMallocManaged,
                      (T * *out, size_t bytes, unsigned flags = 1), bytes,
                      flags)
ACCCC_SIM_ANY_POINTER(cudaHostAlloc, (T * *out, size_t bytes, unsigned flags),
                      bytes, flags)
ACCCC_SIM_ANY_POINTER(cudaHostGetDevicePointer,
                      (T * *out, void *host, unsigned flags), host, flags)
#undef ACCCC_SIM_ANY_POINTER

template <class T>
cudaError_t cudaFuncSetCacheConfig(T *kernel, cudaFuncCache which) {
  return cudaFuncSetCacheConfig((const void *)kernel, which);
}

template <class T>
cudaError_t cudaFuncSetAttribute(T *kernel, cudaFuncAttribute which,
                                 int value) {
  return cudaFuncSetAttribute((const void *)kernel, which, value);
}

template <class T>
cudaError_t
cudaOccupancyMaxActiveBlocksPerMultiprocessor(int *blocks, T *kernel,
                                              int threads, size_t shared) {
  return cudaOccupancyMaxActiveBlocksPerMultiprocessor(
      blocks, (const void *)kernel, threads, shared);
}

template <class T>
cudaError_t cudaLaunchKernel(T *kernel, dim3 grid, dim3 block, void **values,
                             size_t shared = 0, cudaStream_t stream = nullptr) {
  return cudaLaunchKernel((const void *)kernel, grid, block, values, shared,
                          stream);
}

template <class T>
cudaError_t
cudaMemcpyFromSymbolAsync(void *to, const T &symbol, size_t bytes,
                          size_t offset = 0,
                          cudaMemcpyKind kind = cudaMemcpyDeviceToHost,
                          cudaStream_t stream = nullptr) {
  return cudaMemcpyFromSymbolAsync(to, (const void *)&symbol, bytes, offset,
                                   kind, stream);
}

template <class T>
cudaError_t cudaGetSymbolAddress(void **address, const T &symbol) {
  return cudaGetSymbolAddress(address, (const void *)&symbol);
}

template <class T>
cudaError_t cudaMemcpyToSymbol(const T &symbol, const void *from, size_t bytes,
                               size_t offset = 0,
                               cudaMemcpyKind kind = cudaMemcpyHostToDevice) {
  return cudaMemcpyToSymbol((const void *)&symbol, from, bytes, offset, kind);
}

template <class T>
cudaError_t
cudaMemcpyToSymbolAsync(const T &symbol, const void *from, size_t bytes,
                        size_t offset = 0,
                        cudaMemcpyKind kind = cudaMemcpyHostToDevice,
                        cudaStream_t stream = nullptr) {
  return cudaMemcpyToSymbolAsync((const void *)&symbol, from, bytes, offset,
                                 kind, stream);
}

template <class T>
cudaError_t cudaMemcpyFromSymbol(void *to, const T &symbol, size_t bytes,
                                 size_t offset = 0,
                                 cudaMemcpyKind kind = cudaMemcpyDeviceToHost) {
  return cudaMemcpyFromSymbol(to, (const void *)&symbol, bytes, offset, kind);
}
// NOLINTEND(readability-identifier-naming,bugprone-macro-parentheses)
}
#endif

#endif
