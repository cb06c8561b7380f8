// cuBLAS and CUDA calls in order with directives, on a queue's stream.
// RUN: %acccc -acc -ta=sim -cuda -Werror %s -lcublas -o %t && %t | FileCheck %s
// RUN: env ACCCC_SIM_DEVICES=2 ACC_DEVICE_NUM=1 %t | FileCheck %s
// RUN: env ACC_SYNCHRONOUS=1 %t | FileCheck %s
// RUN: %bundle -acc -cuda %s -lcublas
// CHECK: done
#include "Inputs/library.h"

#include <cublas_v2.h>
#include <cuda_runtime.h>

static float X[N], Y[N];

static void axpy(cublasHandle_t blas, int queue) {
  const float two = 2;
  for (int i = 0; i < N; i++)
    Y[i] = (float)i;
#pragma acc enter data create(X) copyin(Y) async(queue)
#pragma acc parallel loop async(queue)
  for (int i = 0; i < N; i++)
    X[i] = 3;
#pragma acc host_data use_device(X, Y)
  EXPECT(cublasSaxpy(blas, N, &two, X, 1, Y, 1) == CUBLAS_STATUS_SUCCESS);
  // Its memory must last until the library has read it.
#pragma acc exit data delete(X) async(queue)
#pragma acc wait(queue) async(5)
#pragma acc exit data copyout(Y) async(5)
#pragma acc wait(5)
  for (int i = 0; i < N; i++)
    EXPECT(Y[i] == (float)i + 6);
}

// The queue has no work but the program's own.
static void copies(void) {
  int *there = acc_malloc(BYTES), *here = NULL;
  EXPECT(cudaMallocHost((void **)&here, BYTES) == cudaSuccess);
  cudaStream_t stream = acc_get_cuda_stream(4);
  for (int way = 1; way <= 3; way++) {
    cudaMemsetAsync(there, way, BYTES, stream);
    cudaMemcpyAsync(here, there, BYTES, cudaMemcpyDeviceToHost, stream);
    if (way == 1)
      acc_wait(4);
    else if (way == 2)
      acc_wait_all();
    else
      while (!acc_async_test(4)) {
      }
    EXPECT(here[N - 1] == way * 0x01010101);
  }
  cudaFreeHost(here);
  acc_free(there);
}

int main(void) {
  int device = -1;
  EXPECT(acc_get_current_cuda_device() && acc_get_current_cuda_context());
  EXPECT(cudaGetDevice(&device) == cudaSuccess && device == acc_get_device_num(acc_device_nvidia));
  cublasHandle_t blas;
  EXPECT(cublasCreate(&blas) == CUBLAS_STATUS_SUCCESS);
  axpy(blas, acc_async_sync);
  cublasSetStream(blas, acc_get_cuda_stream(1));
  axpy(blas, 1);
  cudaStream_t own;
  cudaStreamCreateWithFlags(&own, cudaStreamNonBlocking);
  EXPECT(acc_set_cuda_stream(2, own) && acc_get_cuda_stream(2) == own);
  cublasSetStream(blas, own);
  axpy(blas, 2);
  copies();
  acc_set_device_type(acc_device_host);
  EXPECT(!acc_get_cuda_stream(1) && !acc_get_current_cuda_context());
  puts("done");
}
