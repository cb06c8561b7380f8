// Times cuBLAS without tensor cores, as the yardstick of sgemm.c.
#include "../../../samples/common/device.cuh"
#include "sgemm.h"

#include <cublas_v2.h>

static void require(cublasStatus_t status) {
  if (status != CUBLAS_STATUS_SUCCESS)
    fail("cuBLAS: %s", cublasGetStatusString(status));
}

int main(int argc, char **argv) {
  Matrices m = makeMatrices(argc, argv);
  int n = m.size;
  size_t count = (size_t)n * n;
  DeviceArray<float> a(count, m.a), b(count, m.b), c(count);
  cublasHandle_t handle;
  require(cublasCreate(&handle));
  // This mode uses TF32 only if it is asked for, and keeps the fastest kernels.
  require(cublasSetMathMode(handle, CUBLAS_DEFAULT_MATH));

  // cuBLAS goes by columns, and so computes the transpose of b' a'.
  auto multiply = [&](int rounds) {
    const float one = 1, zero = 0;
    for (int round = 0; round < rounds; round++) {
      require(cublasSgemm(handle, CUBLAS_OP_N, CUBLAS_OP_N, n, n, n, &one,
                          b.data, n, a.data, n, &zero, c.data, n));
      // A region waits for its kernel too.
      CHECK(cudaDeviceSynchronize());
    }
  };
  multiply(1);
  double start = secondsNow();
  multiply(m.rounds);
  double seconds = secondsNow() - start;

  c.download(m.c);
  require(cublasDestroy(handle));
  return reportProduct(m, seconds);
}
