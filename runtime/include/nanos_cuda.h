/* What Nanos++ and Nanos6 give to code that calls CUDA. It includes no header,
   so it may come before or after CUDA's own, or the simulated device's. */
#ifndef ACCCC_NANOS_CUDA_H
#define ACCCC_NANOS_CUDA_H

#ifdef __cplusplus
extern "C" {
#endif

/* NOLINTBEGIN(readability-identifier-naming): programs know these names. */

/* A cudaStream_t and a cublasHandle_t point to these. */
struct CUstream_st;
struct cublasContext;

/* In the host code of a device task: the stream that its work goes to, and a
   handle for its device that is set to that stream. */
struct CUstream_st *nanos_get_kernel_execution_stream(void);
struct CUstream_st *nanos6_get_current_cuda_stream(void);
struct cublasContext *nanos_get_cublas_handle(void);

/* Anywhere: host memory that this process's GPUs reach directly. With no GPU it
   is plain memory. It gives null if there is not enough. */
void *nanos_malloc_pinned_cuda(__SIZE_TYPE__);
void nanos_free_pinned_cuda(void *);

/* NOLINTEND(readability-identifier-naming) */

#ifdef __cplusplus
}
#endif

#endif
