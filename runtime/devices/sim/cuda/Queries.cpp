// CUDA's calls about errors and devices.

#include "devices/sim/cuda/Session.h"

#include <algorithm>
#include <utility>

using namespace acccc::runtime::sim;

namespace {

struct ErrorText {
  cudaError_t Code;
  const char *Name;
  const char *Meaning;
};

const ErrorText &textOf(cudaError_t Code) {
#define ROW(Name, Meaning)                                                     \
  ErrorText { Name, #Name, Meaning }
  static constexpr std::array Texts = {
      ROW(cudaSuccess, "no error"),
      ROW(cudaErrorInvalidValue, "invalid argument"),
      ROW(cudaErrorMemoryAllocation, "out of memory"),
      ROW(cudaErrorInvalidConfiguration, "invalid configuration argument"),
      ROW(cudaErrorInvalidPitchValue, "invalid pitch argument"),
      ROW(cudaErrorInvalidSymbol, "invalid device symbol"),
      ROW(cudaErrorInvalidMemcpyDirection, "invalid direction of a copy"),
      ROW(cudaErrorInsufficientDriver, "the driver is too old"),
      ROW(cudaErrorInvalidDeviceFunction, "invalid device function"),
      ROW(cudaErrorNoDevice, "there is no device"),
      ROW(cudaErrorInvalidDevice, "invalid device ordinal"),
      ROW(cudaErrorPeerAccessUnsupported, "a kernel cannot reach that device"),
      ROW(cudaErrorPeerAccessAlreadyEnabled, "peer access is on already"),
      ROW(cudaErrorInvalidResourceHandle, "invalid resource handle"),
      ROW(cudaErrorNotReady, "device not ready"),
      ROW(cudaErrorIllegalAddress, "illegal address"),
      ROW(cudaErrorLaunchFailure, "the launch failed"),
      ROW(cudaErrorUnknown, "unknown error")};
#undef ROW
  const auto *Found = std::ranges::find(Texts, Code, &ErrorText::Code);
  return Found == Texts.end() ? Texts.back() : *Found;
}

cudaError_t checkOrdinal(int Device) {
  return std::size_t(Device) < simulator().Devices.size()
             ? cudaSuccess
             : cudaErrorInvalidDevice;
}

std::optional<int> attributeOf(const cudaDeviceProp &Facts,
                               cudaDeviceAttr Which) {
  switch (Which) {
  case cudaDevAttrMaxThreadsPerBlock:
    return Facts.maxThreadsPerBlock;
  case cudaDevAttrMaxBlockDimX:
  case cudaDevAttrMaxBlockDimY:
  case cudaDevAttrMaxBlockDimZ:
    return Facts.maxThreadsDim[Which - cudaDevAttrMaxBlockDimX];
  case cudaDevAttrMaxGridDimX:
  case cudaDevAttrMaxGridDimY:
  case cudaDevAttrMaxGridDimZ:
    return Facts.maxGridSize[Which - cudaDevAttrMaxGridDimX];
  case cudaDevAttrMaxSharedMemoryPerBlock:
    return Facts.sharedMemPerBlock;
  case cudaDevAttrWarpSize:
    return Facts.warpSize;
  case cudaDevAttrMultiProcessorCount:
    return Facts.multiProcessorCount;
  case cudaDevAttrMaxThreadsPerMultiProcessor:
    return Facts.maxThreadsPerMultiProcessor;
  case cudaDevAttrComputeCapabilityMajor:
    return Facts.major;
  case cudaDevAttrComputeCapabilityMinor:
    return Facts.minor;
  }
  return std::nullopt;
}

} // namespace

cudaError_t cudaGetLastError() {
  if (TaskBody *Task = callingThread().Task; Task && Task->Refusal.failed())
    complain(std::exchange(Task->Refusal, {}).Message);
  return std::exchange(callingThread().LastError, cudaSuccess);
}
cudaError_t cudaPeekAtLastError() { return callingThread().LastError; }
const char *cudaGetErrorName(cudaError_t Code) { return textOf(Code).Name; }
const char *cudaGetErrorString(cudaError_t Code) {
  return textOf(Code).Meaning;
}

cudaError_t cudaRuntimeGetVersion(int *Out) {
  *Out = CUDART_VERSION;
  return cudaSuccess;
}
cudaError_t cudaDriverGetVersion(int *Out) {
  return cudaRuntimeGetVersion(Out);
}

cudaError_t cudaGetDeviceCount(int *Count) {
  *Count = int(simulator().Devices.size());
  return perform([](Call &) { return cudaSuccess; });
}

cudaError_t cudaGetDevice(int *Device) {
  *Device = callingThread().Device;
  return perform([](Call &) { return cudaSuccess; });
}

cudaError_t cudaSetDevice(int Device) {
  const cudaError_t Result =
      perform([&](Call &) { return checkOrdinal(Device); });
  if (Result == cudaSuccess)
    callingThread().Device = Device;
  return Result;
}

cudaError_t cudaGetDeviceProperties(cudaDeviceProp *Facts, int Device) {
  return perform([&](Call &This) {
    *Facts = {.totalGlobalMem = This.Device.memory().capacity(),
              .sharedMemPerBlock = MostSharedBytes,
              .warpSize = WarpSize,
              .maxThreadsPerBlock = MostThreadsInBlock,
              .major = 8,
              .minor = 0,
              .multiProcessorCount = Multiprocessors,
              .maxThreadsPerMultiProcessor = ThreadsPerMultiprocessor};
    std::ranges::copy(DeviceName, Facts->name);
    std::ranges::copy(LargestBlock, Facts->maxThreadsDim);
    std::ranges::copy(LargestGrid, Facts->maxGridSize);
    return checkOrdinal(Device);
  });
}

cudaError_t cudaDeviceGetAttribute(int *Value, cudaDeviceAttr Which,
                                   int Device) {
  cudaDeviceProp Facts;
  if (const cudaError_t Error = cudaGetDeviceProperties(&Facts, Device))
    return Error;
  const std::optional<int> Found = attributeOf(Facts, Which);
  if (!Found)
    return callingThread().LastError = cudaErrorInvalidValue;
  *Value = *Found;
  return cudaSuccess;
}

cudaError_t cudaMemGetInfo(size_t *Free, size_t *Total) {
  return perform([&](Call &This) {
    *Free = This.Device.memory().freeBytes();
    *Total = This.Device.memory().capacity();
    return cudaSuccess;
  });
}
