// The runtime's own declarations of the CUDA driver agree with the Toolkit's.
// REQUIRES: cuda
// RUN: %accccxx -cuda -std=c++20 -I%root/runtime -fsyntax-only %s
#include "devices/cuda/Driver.h"

#include <cuda.h>

#include <cstddef>
#include <string_view>
#include <type_traits>

using namespace acccc::runtime::cuda;

/// One of the runtime's types, as the Toolkit calls it.
template <class T>
struct Theirs {
  using Type = T;
};
template <class T>
using TheirType = typename Theirs<T>::Type;
template <class T>
struct Theirs<T *> {
  using Type = TheirType<T> *;
};
template <class T>
struct Theirs<const T> {
  using Type = const TheirType<T>;
};
template <class... Parameters>
struct Theirs<Result(Parameters...)> {
  using Type = CUresult(TheirType<Parameters>...);
};

#define SAME_TYPE(Our, Their) \
  template <>                 \
  struct Theirs<Our> {        \
    using Type = Their;       \
  };                          \
  static_assert(sizeof(Our) == sizeof(Their))
SAME_TYPE(Result, CUresult);
SAME_TYPE(DeviceAttribute, CUdevice_attribute);
SAME_TYPE(PointerAttribute, CUpointer_attribute);
SAME_TYPE(ContextHandle, CUcontext);
SAME_TYPE(StreamHandle, CUstream);
SAME_TYPE(EventHandle, CUevent);
SAME_TYPE(ModuleHandle, CUmodule);
SAME_TYPE(FunctionHandle, CUfunction);
SAME_TYPE(Copy2D, CUDA_MEMCPY2D);
SAME_TYPE(PeerCopy3D, CUDA_MEMCPY3D_PEER);

// The header maps each plain name to the version that is current.
#define SPELL(Name) #Name
#define EXPANDED(Name) SPELL(Name)
#define ACCCC_CUDA(Member, Symbol, ...)                                  \
  static_assert(                                                         \
      std::is_same_v<TheirType<Result(__VA_ARGS__)>, decltype(Symbol)>); \
  static_assert(std::string_view(EXPANDED(cu##Member)) == #Symbol);
#include "devices/cuda/Driver.def"

#define SAME_VALUE(Our, Their) static_assert(long(Our) == long(Their))
SAME_VALUE(Result::Success, CUDA_SUCCESS);
SAME_VALUE(Result::OutOfMemory, CUDA_ERROR_OUT_OF_MEMORY);
SAME_VALUE(Result::NoBinaryForGpu, CUDA_ERROR_NO_BINARY_FOR_GPU);
SAME_VALUE(Result::InvalidContext, CUDA_ERROR_INVALID_CONTEXT);
SAME_VALUE(Result::NotReady, CUDA_ERROR_NOT_READY);
SAME_VALUE(DeviceAttribute::MostPitch, CU_DEVICE_ATTRIBUTE_MAX_PITCH);
SAME_VALUE(DeviceAttribute::Multiprocessors,
           CU_DEVICE_ATTRIBUTE_MULTIPROCESSOR_COUNT);
SAME_VALUE(DeviceAttribute::ThreadsPerMultiprocessor,
           CU_DEVICE_ATTRIBUTE_MAX_THREADS_PER_MULTIPROCESSOR);
SAME_VALUE(PointerAttribute::MemoryType, CU_POINTER_ATTRIBUTE_MEMORY_TYPE);
SAME_VALUE(PointerAttribute::IsManaged, CU_POINTER_ATTRIBUTE_IS_MANAGED);
SAME_VALUE(PointerAttribute::DeviceOrdinal, CU_POINTER_ATTRIBUTE_DEVICE_ORDINAL);
SAME_VALUE(EventThatSleeps, CU_EVENT_BLOCKING_SYNC);
SAME_VALUE(StreamApart, CU_STREAM_NON_BLOCKING);
SAME_VALUE(ForAllContexts, CU_MEMHOSTREGISTER_PORTABLE);
SAME_VALUE(MemoryType::Host, CU_MEMORYTYPE_HOST);
SAME_VALUE(MemoryType::Device, CU_MEMORYTYPE_DEVICE);
SAME_VALUE(sizeof(MemoryType), sizeof(CUmemorytype));
SAME_VALUE(EventWithoutTiming, CU_EVENT_DISABLE_TIMING);
SAME_VALUE(ParameterBuffer, CU_LAUNCH_PARAM_BUFFER_POINTER_AS_INT);
SAME_VALUE(ParameterBufferSize, CU_LAUNCH_PARAM_BUFFER_SIZE_AS_INT);
SAME_VALUE(0, CU_LAUNCH_PARAM_END_AS_INT);

#define SAME_PLACE(Our, Their) \
  SAME_VALUE(offsetof(Copy2D, Our), offsetof(CUDA_MEMCPY2D, Their))
#define SAME_SIDE(Our, Their)              \
  SAME_PLACE(Our.X, Their##XInBytes);      \
  SAME_PLACE(Our.Y, Their##Y);             \
  SAME_PLACE(Our.Type, Their##MemoryType); \
  SAME_PLACE(Our.Host, Their##Host);       \
  SAME_PLACE(Our.Device, Their##Device);   \
  SAME_PLACE(Our.Array, Their##Array);     \
  SAME_PLACE(Our.Pitch, Their##Pitch)
SAME_SIDE(From, src);
SAME_SIDE(To, dst);
SAME_PLACE(Width, WidthInBytes);
SAME_PLACE(Height, Height);

#undef SAME_PLACE
#define SAME_PLACE(Our, Their) \
  SAME_VALUE(offsetof(PeerCopy3D, Our), offsetof(CUDA_MEMCPY3D_PEER, Their))
#define SAME_PEER(Our, Their)              \
  SAME_SIDE(Our, Their);                   \
  SAME_PLACE(Our.Z, Their##Z);             \
  SAME_PLACE(Our.Detail, Their##LOD);      \
  SAME_PLACE(Our.Context, Their##Context); \
  SAME_PLACE(Our.Height, Their##Height)
SAME_PEER(From, src);
SAME_PEER(To, dst);
SAME_PLACE(Width, WidthInBytes);
SAME_PLACE(Height, Height);
SAME_PLACE(Depth, Depth);
