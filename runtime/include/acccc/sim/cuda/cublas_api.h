/* The part of cuBLAS that the simulated device has. As for CUDA's runtime,
   constants have NVIDIA's values and the symbols have a prefix. */
#ifndef ACCCC_SIM_CUBLAS_API_H
#define ACCCC_SIM_CUBLAS_API_H

#include "cuComplex.h"
#include "cublas_routines.h"
#include "cuda_runtime.h"

#define CUBLAS_VER_MAJOR 12
#define CUBLAS_VER_MINOR 0
#define CUBLAS_VER_PATCH 0
#define CUBLAS_VERSION 120000

typedef enum {
  CUBLAS_STATUS_SUCCESS = 0,
  CUBLAS_STATUS_NOT_INITIALIZED = 1,
  CUBLAS_STATUS_ALLOC_FAILED = 3,
  CUBLAS_STATUS_INVALID_VALUE = 7,
  CUBLAS_STATUS_ARCH_MISMATCH = 8,
  CUBLAS_STATUS_MAPPING_ERROR = 11,
  CUBLAS_STATUS_EXECUTION_FAILED = 13,
  CUBLAS_STATUS_INTERNAL_ERROR = 14,
  CUBLAS_STATUS_NOT_SUPPORTED = 15,
  CUBLAS_STATUS_LICENSE_ERROR = 16
} cublasStatus_t;

typedef enum {
  CUBLAS_FILL_MODE_LOWER,
  CUBLAS_FILL_MODE_UPPER,
  CUBLAS_FILL_MODE_FULL
} cublasFillMode_t;
typedef enum { CUBLAS_DIAG_NON_UNIT, CUBLAS_DIAG_UNIT } cublasDiagType_t;
typedef enum { CUBLAS_SIDE_LEFT, CUBLAS_SIDE_RIGHT } cublasSideMode_t;
typedef enum {
  CUBLAS_OP_N,
  CUBLAS_OP_T,
  CUBLAS_OP_C,
  CUBLAS_OP_CONJG,
  CUBLAS_OP_HERMITAN = CUBLAS_OP_C
} cublasOperation_t;

typedef enum {
  CUBLAS_POINTER_MODE_HOST,
  CUBLAS_POINTER_MODE_DEVICE
} cublasPointerMode_t;
typedef enum {
  CUBLAS_ATOMICS_NOT_ALLOWED,
  CUBLAS_ATOMICS_ALLOWED
} cublasAtomicsMode_t;
typedef enum {
  CUBLAS_DEFAULT_MATH = 0,
  CUBLAS_TENSOR_OP_MATH = 1,
  CUBLAS_PEDANTIC_MATH = 2,
  CUBLAS_TF32_TENSOR_OP_MATH = 3,
  CUBLAS_MATH_DISALLOW_REDUCED_PRECISION_REDUCTION = 16
} cublasMath_t;

typedef enum cudaDataType_t {
  CUDA_R_32F = 0,
  CUDA_R_64F = 1,
  CUDA_C_32F = 4,
  CUDA_C_64F = 5
} cudaDataType;
typedef cudaDataType cudaDataType_t;
typedef enum {
  CUBLAS_COMPUTE_32F = 68,
  CUBLAS_COMPUTE_32F_PEDANTIC = 69,
  CUBLAS_COMPUTE_64F = 70,
  CUBLAS_COMPUTE_64F_PEDANTIC = 71,
  CUBLAS_COMPUTE_32F_FAST_16F = 74,
  CUBLAS_COMPUTE_32F_FAST_16BF = 75,
  CUBLAS_COMPUTE_32F_FAST_TF32 = 77
} cublasComputeType_t;
typedef enum {
  CUBLAS_GEMM_DFALT = -1,
  CUBLAS_GEMM_DEFAULT = -1,
  CUBLAS_GEMM_DEFAULT_TENSOR_OP = 99
} cublasGemmAlgo_t;

typedef struct cublasContext *cublasHandle_t;

#ifdef __cplusplus
extern "C" {
#endif

#define ACCCC_SIM_BLAS(name, ...)                                              \
  cublasStatus_t cublas##name(__VA_ARGS__) ACCCC_SIM_SYMBOL_OF(cublas##name);  \
  cublasStatus_t cublas##name##_v2(__VA_ARGS__)                                \
      ACCCC_SIM_SYMBOL_OF(cublas##name)

const char *cublasGetStatusName(cublasStatus_t)
    ACCCC_SIM_SYMBOL_OF(cublasGetStatusName);
const char *cublasGetStatusString(cublasStatus_t)
    ACCCC_SIM_SYMBOL_OF(cublasGetStatusString);

ACCCC_SIM_BLAS(Create, cublasHandle_t *);
ACCCC_SIM_BLAS(Destroy, cublasHandle_t);
ACCCC_SIM_BLAS(GetVersion, cublasHandle_t, int *);
ACCCC_SIM_BLAS(SetWorkspace, cublasHandle_t, void *, size_t);
ACCCC_SIM_BLAS(SetStream, cublasHandle_t, cudaStream_t);
ACCCC_SIM_BLAS(GetStream, cublasHandle_t, cudaStream_t *);
ACCCC_SIM_BLAS(SetPointerMode, cublasHandle_t, cublasPointerMode_t);
ACCCC_SIM_BLAS(GetPointerMode, cublasHandle_t, cublasPointerMode_t *);
ACCCC_SIM_BLAS(SetAtomicsMode, cublasHandle_t, cublasAtomicsMode_t);
ACCCC_SIM_BLAS(GetAtomicsMode, cublasHandle_t, cublasAtomicsMode_t *);
ACCCC_SIM_BLAS(SetMathMode, cublasHandle_t, cublasMath_t);
ACCCC_SIM_BLAS(GetMathMode, cublasHandle_t, cublasMath_t *);

#define ACCCC_SIM_BLAS_COPIES(name, ...)                                       \
  ACCCC_SIM_BLAS(name, __VA_ARGS__, ACCCC_IN(void), ACCCC_OUT(void));          \
  ACCCC_SIM_BLAS(name##Async, __VA_ARGS__, ACCCC_IN(void), ACCCC_OUT(void),    \
                 cudaStream_t)
ACCCC_SIM_BLAS_COPIES(SetVector, int, int);
ACCCC_SIM_BLAS_COPIES(GetVector, int, int);
ACCCC_SIM_BLAS_COPIES(SetMatrix, int, int, int);
ACCCC_SIM_BLAS_COPIES(GetMatrix, int, int, int);

ACCCC_SIM_BLAS(GemmEx, cublasHandle_t, ACCCC_GEMM(void), const void *,
               cudaDataType, int, const void *, cudaDataType, int, const void *,
               void *, cudaDataType, int, cublasComputeType_t,
               cublasGemmAlgo_t);

#define ACCCC_SIM_BLAS_ROUTINE(name, how, ...)                                 \
  ACCCC_SIM_BLAS(name, cublasHandle_t, __VA_ARGS__);
ACCCC_BLAS_LEVELS_1_AND_2(ACCCC_SIM_BLAS_ROUTINE)
ACCCC_BLAS_LEVEL3(ACCCC_SIM_BLAS_ROUTINE)

#ifdef __cplusplus
}
#endif

#endif
