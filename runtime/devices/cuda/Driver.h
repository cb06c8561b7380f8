// The CUDA driver's interface, declared here so that acccc builds without the
// Toolkit. test/Runtime/cuda-declarations.cpp compares it with cuda.h.
#ifndef ACCCC_RUNTIME_DEVICES_CUDA_DRIVER_H
#define ACCCC_RUNTIME_DEVICES_CUDA_DRIVER_H

#include "devices/Device.h"

namespace acccc::runtime::cuda {

enum class Result : unsigned {
  Success = 0,
  OutOfMemory = 2,
  InvalidContext = 201,
  NoBinaryForGpu = 209,
  NotReady = 600
};
enum class DeviceAttribute : unsigned {
  MostPitch = 11,
  Multiprocessors = 16,
  ThreadsPerMultiprocessor = 39
};
enum class PointerAttribute : unsigned {
  MemoryType = 2,
  IsManaged = 8,
  DeviceOrdinal = 9
};
enum class MemoryType : unsigned { Host = 1, Device = 2 };

constexpr unsigned EventThatSleeps = 1;
constexpr unsigned EventWithoutTiming = 2;
/// It keeps no order with the default stream.
constexpr unsigned StreamApart = 1;
constexpr unsigned ForAllContexts = 1;
/// The keys of cuLaunchKernel's last argument.
constexpr std::uintptr_t ParameterBuffer = 1;
constexpr std::uintptr_t ParameterBufferSize = 2;

using Pointer = unsigned long long;
using ContextHandle = struct OpaqueContext *;
using StreamHandle = struct OpaqueStream *;
using EventHandle = struct OpaqueEvent *;
using ModuleHandle = struct OpaqueModule *;
using FunctionHandle = struct OpaqueFunction *;

struct Copy2D {
  struct Side {
    std::size_t X = 0;
    std::size_t Y = 0;
    MemoryType Type = MemoryType::Host;
    void *Host = nullptr;
    Pointer Device = 0;
    void *Array = nullptr;
    std::size_t Pitch = 0;
  };
  Side From;
  Side To;
  std::size_t Width;
  std::size_t Height;
};

struct PeerCopy3D {
  struct Side {
    std::size_t X = 0;
    std::size_t Y = 0;
    std::size_t Z = 0;
    std::size_t Detail = 0;
    MemoryType Type = MemoryType::Device;
    void *Host = nullptr;
    Pointer Device = 0;
    void *Array = nullptr;
    ContextHandle Context = nullptr;
    std::size_t Pitch = 0;
    std::size_t Height = 0;
  };
  Side From;
  Side To;
  std::size_t Width;
  std::size_t Height;
  std::size_t Depth = 1;
};

/// Calls CopyRow(To, From) until one fails.
template <class Function> Result eachRow(const Copy &What, Function CopyRow) {
  Result Code = Result::Success;
  for (std::size_t Row = 0; Row < What.Rows && Code == Result::Success; ++Row)
    Code = CopyRow(What.To + (Row * What.ToStride),
                   What.From + (Row * What.FromStride));
  return Code;
}

struct Driver {
#define ACCCC_CUDA(Member, Symbol, ...) Result (*Member)(__VA_ARGS__) = nullptr;
#include "devices/cuda/Driver.def"

  /// By its first name, which every driver has. Only a profile needs it.
  Result (*EventElapsedTime)(float *, EventHandle, EventHandle) = nullptr;

  /// Opens the library, and initialises it.
  Status load();
  /// As in "out of memory (CUDA_ERROR_OUT_OF_MEMORY)".
  std::string explain(Result Code) const;
};

} // namespace acccc::runtime::cuda

#endif
