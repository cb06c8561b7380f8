/* The part of CUDA's runtime API that the simulated device has. Constants have
   CUDA's values. The symbols have a prefix, so that libacccc never takes the
   place of the real library. */
#ifndef ACCCC_SIM_CUDA_RUNTIME_API_H
#define ACCCC_SIM_CUDA_RUNTIME_API_H

#include "vector_types.h"

#include <stddef.h>

#define CUDART_VERSION 12000

typedef enum cudaError {
  cudaSuccess = 0,
  cudaErrorInvalidValue = 1,
  cudaErrorMemoryAllocation = 2,
  cudaErrorInvalidConfiguration = 9,
  cudaErrorInvalidPitchValue = 12,
  cudaErrorInvalidSymbol = 13,
  cudaErrorInvalidMemcpyDirection = 21,
  cudaErrorInsufficientDriver = 35,
  cudaErrorInvalidDeviceFunction = 98,
  cudaErrorNoDevice = 100,
  cudaErrorInvalidDevice = 101,
  cudaErrorPeerAccessUnsupported = 217,
  cudaErrorInvalidResourceHandle = 400,
  cudaErrorNotReady = 600,
  cudaErrorIllegalAddress = 700,
  cudaErrorPeerAccessAlreadyEnabled = 704,
  cudaErrorLaunchFailure = 719,
  cudaErrorUnknown = 999
} cudaError_t;

typedef enum cudaMemcpyKind {
  cudaMemcpyHostToHost = 0,
  cudaMemcpyHostToDevice = 1,
  cudaMemcpyDeviceToHost = 2,
  cudaMemcpyDeviceToDevice = 3,
  cudaMemcpyDefault = 4
} cudaMemcpyKind;

typedef enum cudaDeviceAttr {
  cudaDevAttrMaxThreadsPerBlock = 1,
  cudaDevAttrMaxBlockDimX = 2,
  cudaDevAttrMaxBlockDimY = 3,
  cudaDevAttrMaxBlockDimZ = 4,
  cudaDevAttrMaxGridDimX = 5,
  cudaDevAttrMaxGridDimY = 6,
  cudaDevAttrMaxGridDimZ = 7,
  cudaDevAttrMaxSharedMemoryPerBlock = 8,
  cudaDevAttrWarpSize = 10,
  cudaDevAttrMultiProcessorCount = 16,
  cudaDevAttrMaxThreadsPerMultiProcessor = 39,
  cudaDevAttrComputeCapabilityMajor = 75,
  cudaDevAttrComputeCapabilityMinor = 76
} cudaDeviceAttr;

typedef struct cudaDeviceProp {
  char name[256];
  size_t totalGlobalMem;
  size_t sharedMemPerBlock;
  int warpSize;
  int maxThreadsPerBlock;
  int maxThreadsDim[3];
  int maxGridSize[3];
  int major;
  int minor;
  int multiProcessorCount;
  int maxThreadsPerMultiProcessor;
} cudaDeviceProp;

typedef enum cudaFuncCache {
  cudaFuncCachePreferNone,
  cudaFuncCachePreferShared,
  cudaFuncCachePreferL1,
  cudaFuncCachePreferEqual
} cudaFuncCache;

typedef enum cudaFuncAttribute {
  cudaFuncAttributeMaxDynamicSharedMemorySize = 8,
  cudaFuncAttributePreferredSharedMemoryCarveout = 9
} cudaFuncAttribute;

typedef enum cudaMemoryType {
  cudaMemoryTypeUnregistered,
  cudaMemoryTypeHost,
  cudaMemoryTypeDevice,
  cudaMemoryTypeManaged
} cudaMemoryType;

typedef struct cudaPointerAttributes {
  cudaMemoryType type;
  int device;
  void *devicePointer;
  void *hostPointer;
} cudaPointerAttributes;

typedef struct CUstream_st *cudaStream_t;
typedef struct CUevent_st *cudaEvent_t;
typedef void (*cudaHostFn_t)(void *);
typedef void (*cudaStreamCallback_t)(cudaStream_t, cudaError_t, void *);

#define CUDART_CB
#define cudaStreamLegacy ((cudaStream_t)1)
#define cudaStreamPerThread ((cudaStream_t)2)
#define cudaCpuDeviceId (-1)
#define cudaDeviceScheduleAuto 0
#define cudaDeviceScheduleSpin 1
#define cudaDeviceScheduleYield 2
#define cudaDeviceScheduleBlockingSync 4
#define cudaDeviceMapHost 8
#define cudaHostRegisterPortable 1
#define cudaHostRegisterMapped 2
#define cudaStreamDefault 0
#define cudaStreamNonBlocking 1
#define cudaEventDefault 0
#define cudaEventBlockingSync 1
#define cudaEventDisableTiming 2
#define cudaHostAllocDefault 0
#define cudaHostAllocPortable 1
#define cudaHostAllocMapped 2
#define cudaHostRegisterDefault 0
#define cudaMemAttachGlobal 1

#ifdef __cplusplus
#define ACCCC_SIM_OR(value) = value
extern "C" {
#else
#define ACCCC_SIM_OR(value)
#endif
#define ACCCC_SIM_SYMBOL_OF(name) __asm__("acccc_sim_" #name)
#define ACCCC_SIM_API(name, ...)                                               \
  cudaError_t name(__VA_ARGS__) ACCCC_SIM_SYMBOL_OF(name)

ACCCC_SIM_API(cudaGetLastError, void);
ACCCC_SIM_API(cudaPeekAtLastError, void);
const char *cudaGetErrorName(cudaError_t) ACCCC_SIM_SYMBOL_OF(cudaGetErrorName);
const char *cudaGetErrorString(cudaError_t)
    ACCCC_SIM_SYMBOL_OF(cudaGetErrorString);

ACCCC_SIM_API(cudaGetDeviceCount, int *);
ACCCC_SIM_API(cudaGetDevice, int *);
ACCCC_SIM_API(cudaSetDevice, int);
ACCCC_SIM_API(cudaGetDeviceProperties, cudaDeviceProp *, int);
ACCCC_SIM_API(cudaDeviceGetAttribute, int *, cudaDeviceAttr, int);
ACCCC_SIM_API(cudaDeviceSynchronize, void);
ACCCC_SIM_API(cudaDeviceReset, void);
ACCCC_SIM_API(cudaRuntimeGetVersion, int *);
ACCCC_SIM_API(cudaDriverGetVersion, int *);
ACCCC_SIM_API(cudaThreadSynchronize, void);
ACCCC_SIM_API(cudaMemGetInfo, size_t *, size_t *);

ACCCC_SIM_API(cudaMalloc, void **, size_t);
ACCCC_SIM_API(cudaMallocPitch, void **, size_t *, size_t, size_t);
ACCCC_SIM_API(cudaMallocManaged, void **, size_t, unsigned ACCCC_SIM_OR(1));
ACCCC_SIM_API(cudaFree, void *);
ACCCC_SIM_API(cudaMallocAsync, void **, size_t, cudaStream_t);
ACCCC_SIM_API(cudaFreeAsync, void *, cudaStream_t);
ACCCC_SIM_API(cudaPointerGetAttributes, cudaPointerAttributes *, const void *);
ACCCC_SIM_API(cudaMallocHost, void **, size_t);
ACCCC_SIM_API(cudaHostAlloc, void **, size_t, unsigned);
ACCCC_SIM_API(cudaFreeHost, void *);
ACCCC_SIM_API(cudaHostRegister, void *, size_t, unsigned);
ACCCC_SIM_API(cudaHostUnregister, void *);
ACCCC_SIM_API(cudaHostGetDevicePointer, void **, void *, unsigned);

ACCCC_SIM_API(cudaMemcpy, void *, const void *, size_t, cudaMemcpyKind);
ACCCC_SIM_API(cudaMemcpyAsync, void *, const void *, size_t, cudaMemcpyKind,
              cudaStream_t ACCCC_SIM_OR(nullptr));
ACCCC_SIM_API(cudaMemcpy2D, void *, size_t, const void *, size_t, size_t,
              size_t, cudaMemcpyKind);
ACCCC_SIM_API(cudaMemcpy2DAsync, void *, size_t, const void *, size_t, size_t,
              size_t, cudaMemcpyKind, cudaStream_t ACCCC_SIM_OR(nullptr));
ACCCC_SIM_API(cudaMemcpyPeer, void *, int, const void *, int, size_t);
ACCCC_SIM_API(cudaMemcpyPeerAsync, void *, int, const void *, int, size_t,
              cudaStream_t ACCCC_SIM_OR(nullptr));
ACCCC_SIM_API(cudaMemset2D, void *, size_t, int, size_t, size_t);
ACCCC_SIM_API(cudaMemset2DAsync, void *, size_t, int, size_t, size_t,
              cudaStream_t ACCCC_SIM_OR(nullptr));
ACCCC_SIM_API(cudaMemset, void *, int, size_t);
ACCCC_SIM_API(cudaMemsetAsync, void *, int, size_t,
              cudaStream_t ACCCC_SIM_OR(nullptr));

ACCCC_SIM_API(cudaGetSymbolAddress, void **, const void *);
ACCCC_SIM_API(cudaMemcpyToSymbolAsync, const void *, const void *, size_t,
              size_t, cudaMemcpyKind, cudaStream_t ACCCC_SIM_OR(nullptr));
ACCCC_SIM_API(cudaMemcpyToSymbol, const void *, const void *, size_t,
              size_t ACCCC_SIM_OR(0),
              cudaMemcpyKind ACCCC_SIM_OR(cudaMemcpyHostToDevice));
ACCCC_SIM_API(cudaMemcpyFromSymbolAsync, void *, const void *, size_t, size_t,
              cudaMemcpyKind, cudaStream_t ACCCC_SIM_OR(nullptr));
ACCCC_SIM_API(cudaMemcpyFromSymbol, void *, const void *, size_t,
              size_t ACCCC_SIM_OR(0),
              cudaMemcpyKind ACCCC_SIM_OR(cudaMemcpyDeviceToHost));

ACCCC_SIM_API(cudaStreamCreate, cudaStream_t *);
ACCCC_SIM_API(cudaStreamCreateWithFlags, cudaStream_t *, unsigned);
ACCCC_SIM_API(cudaStreamDestroy, cudaStream_t);
ACCCC_SIM_API(cudaStreamSynchronize, cudaStream_t);
ACCCC_SIM_API(cudaStreamQuery, cudaStream_t);
ACCCC_SIM_API(cudaLaunchHostFunc, cudaStream_t, cudaHostFn_t, void *);
ACCCC_SIM_API(cudaStreamAddCallback, cudaStream_t, cudaStreamCallback_t, void *,
              unsigned);
ACCCC_SIM_API(cudaStreamWaitEvent, cudaStream_t, cudaEvent_t,
              unsigned ACCCC_SIM_OR(0));

ACCCC_SIM_API(cudaEventCreate, cudaEvent_t *);
ACCCC_SIM_API(cudaEventCreateWithFlags, cudaEvent_t *, unsigned);
ACCCC_SIM_API(cudaEventDestroy, cudaEvent_t);
ACCCC_SIM_API(cudaEventRecord, cudaEvent_t, cudaStream_t ACCCC_SIM_OR(nullptr));
ACCCC_SIM_API(cudaEventSynchronize, cudaEvent_t);
ACCCC_SIM_API(cudaEventQuery, cudaEvent_t);
ACCCC_SIM_API(cudaEventElapsedTime, float *, cudaEvent_t, cudaEvent_t);

ACCCC_SIM_API(cudaSetDeviceFlags, unsigned);
ACCCC_SIM_API(cudaDeviceSetCacheConfig, cudaFuncCache);
ACCCC_SIM_API(cudaFuncSetCacheConfig, const void *, cudaFuncCache);
ACCCC_SIM_API(cudaFuncSetAttribute, const void *, cudaFuncAttribute, int);
ACCCC_SIM_API(cudaOccupancyMaxActiveBlocksPerMultiprocessor, int *,
              const void *, int, size_t);
ACCCC_SIM_API(cudaDeviceGetStreamPriorityRange, int *, int *);
ACCCC_SIM_API(cudaStreamCreateWithPriority, cudaStream_t *, unsigned, int);
ACCCC_SIM_API(cudaMemPrefetchAsync, const void *, size_t, int,
              cudaStream_t ACCCC_SIM_OR(nullptr));
ACCCC_SIM_API(cudaDeviceCanAccessPeer, int *, int, int);
ACCCC_SIM_API(cudaDeviceEnablePeerAccess, int, unsigned);

ACCCC_SIM_API(cudaLaunchKernel, const void *, dim3, dim3, void **,
              size_t ACCCC_SIM_OR(0), cudaStream_t ACCCC_SIM_OR(nullptr));

#ifdef __cplusplus
}
#endif

#endif
