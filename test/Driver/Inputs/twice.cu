#include "scale.h"

#include <cuda_runtime.h>

static __global__ void twice(double *Values) { Values[threadIdx.x] *= FACTOR; }

void scale(double *Values, int Count) {
  const size_t Bytes = Count * sizeof(double);
  double *Copy = nullptr;
  if (cudaMalloc(&Copy, Bytes) != cudaSuccess)
    return;
  cudaMemcpy(Copy, Values, Bytes, cudaMemcpyHostToDevice);
  twice<<<1, Count>>>(Copy);
  cudaMemcpy(Values, Copy, Bytes, cudaMemcpyDeviceToHost);
  cudaFree(Copy);
}
