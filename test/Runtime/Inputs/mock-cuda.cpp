// Stands in for libcuda.so.1, with two devices. It aborts on a misuse: no
// current context, a copy outside an allocation or from pageable memory. Work
// runs only when something waits for it. MOCK_FAIL names a function that fails,
// and MOCK_TRACE logs the calls. It also has two calls of cuBLAS.
#include "work.h"

#include "devices/cuda/Driver.h"

#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <deque>
#include <functional>
#include <map>
#include <mutex>

using namespace acccc::runtime::cuda;

struct acccc::runtime::cuda::OpaqueStream {
  std::deque<std::function<void()>> Pending;
  unsigned long Done = 0;
  ContextHandle Home = nullptr;

  void runUpTo(unsigned long Count) {
    for (; Done < Count; ++Done) {
      Pending.front()();
      Pending.pop_front();
    }
  }
  unsigned long end() const { return Done + Pending.size(); }
};

struct acccc::runtime::cuda::OpaqueEvent {
  OpaqueStream *Stream = nullptr;
  unsigned long Count = 0;
  ContextHandle Home = nullptr;
  bool Sleeps = false;
  bool IsTimed = false;
};

namespace {

constexpr std::size_t MemoryBytes = 256 << 20;
constexpr int MostPitch = 1 << 16;
constexpr auto InvalidValue = Result(1);
constexpr auto Injected = Result(700);

using Allocations = std::map<Pointer, std::size_t>;

struct State {
  std::recursive_mutex Lock;
  Allocations Device;
  Allocations Pinned;
  std::map<Pointer, ContextHandle> Homes;
  std::size_t Used = 0;
  std::array<char, 2> Contexts;
};

State &state() {
  static State &Only = *new State;
  return Only;
}

ContextHandle &current() {
  static thread_local ContextHandle Context;
  return Context;
}

void expect(bool Holds, const char *Misuse) {
  if (Holds)
    return;
  std::fprintf(stderr, "mock: %s\n", Misuse);
  std::abort();
}

bool has(const Allocations &All, Pointer Start, std::size_t Bytes) {
  auto Next = All.upper_bound(Start);
  return Next != All.begin() &&
         Start + Bytes <= std::prev(Next)->first + std::prev(Next)->second;
}

ContextHandle homeOf(Pointer At) {
  return std::prev(state().Homes.upper_bound(At))->second;
}

template <class Function>
Result anywhere(const char *Name, Function Body) {
  const std::scoped_lock Guard(state().Lock);
  if (std::getenv("MOCK_TRACE"))
    std::fprintf(stderr, "mock: %s\n", Name);
  const char *Failing = std::getenv("MOCK_FAIL");
  if (Failing && std::strcmp(Failing, Name) == 0)
    return Injected;
  if constexpr (std::is_void_v<decltype(Body())>) {
    Body();
    return Result::Success;
  } else {
    return Body();
  }
}

template <class Function>
Result inContext(const char *Name, Function Body) {
  expect(current() != nullptr, "no context is current");
  return anywhere(Name, Body);
}

Result copyRows(const char *Name, const Copy2D &What, StreamHandle Stream) {
  const auto RowOf = [What](const Copy2D::Side &Side, std::size_t Row) {
    const bool IsHost = Side.Type == MemoryType::Host;
    const Pointer Start =
        (IsHost ? Pointer(Side.Host) : Side.Device) + (Row * Side.Pitch);
    expect(Side.Pitch <= MostPitch || IsHost, "the pitch is too large");
    expect(has(IsHost ? state().Pinned : state().Device, Start, What.Width),
           "a copy is not within pinned or device memory");
    return reinterpret_cast<void *>(Start);
  };
  return inContext(Name, [&] {
    expect(Stream->Home == current(), "the stream is another context's");
    Stream->Pending.emplace_back([What, RowOf] {
      for (std::size_t Row = 0; Row < What.Height; ++Row)
        std::memcpy(RowOf(What.To, Row), RowOf(What.From, Row), What.Width);
    });
  });
}

Copy2D::Side onDevice(Pointer At) {
  return {.Type = MemoryType::Device, .Device = At};
}
Copy2D::Side onHost(const void *At) { return {.Host = const_cast<void *>(At)}; }

Result copyPeer(const char *Name, const PeerCopy3D &What, StreamHandle Stream) {
  const auto Flat = [](const PeerCopy3D::Side &Side) {
    const std::scoped_lock Guard(state().Lock);
    expect(homeOf(Side.Device) == Side.Context, "an end is in another context");
    return Copy2D::Side{.Type = Side.Type, .Device = Side.Device, .Pitch = Side.Pitch};
  };
  return copyRows(Name, {Flat(What.From), Flat(What.To), What.Width, What.Height}, Stream);
}

void *allocateIn(Allocations &All, std::size_t Bytes) {
  void *Start = std::aligned_alloc(256, (Bytes + 255) / 256 * 256);
  All[Pointer(Start)] = Bytes;
  return std::memset(Start, 0xA5, Bytes);
}

} // namespace

extern "C" {

// A definition below that differs from the runtime's view does not compile.
#define ACCCC_CUDA(Member, Symbol, ...) Result Symbol(__VA_ARGS__);
#include "devices/cuda/Driver.def"

Result cuInit(unsigned /*Flags*/) {
  return anywhere(__func__, [] {});
}
Result cuDriverGetVersion(int *Out) {
  return anywhere(__func__, [&] { *Out = 12040; });
}
Result cuGetErrorName(Result /*Code*/, const char **Out) {
  *Out = "CUDA_ERROR_MOCK";
  return Result::Success;
}
Result cuGetErrorString(Result /*Code*/, const char **Out) {
  *Out = "as the test asked";
  return Result::Success;
}
Result cuDeviceGetCount(int *Out) {
  return anywhere(__func__, [&] { *Out = std::getenv("MOCK_NONE") ? 0 : 2; });
}
Result cuDeviceGet(int *Out, int Number) {
  return anywhere(__func__, [&] { *Out = Number; });
}
Result cuDeviceGetName(char *Out, int Bytes, int Device) {
  return anywhere(__func__,
                  [&] { std::snprintf(Out, Bytes, "Mock %d", Device); });
}
Result cuDeviceGetAttribute(int *Out, DeviceAttribute Which, int /*Device*/) {
  return anywhere(__func__, [&] {
    *Out = Which == DeviceAttribute::MostPitch         ? MostPitch
           : Which == DeviceAttribute::Multiprocessors ? 4
                                                       : 2048;
  });
}
Result cuDeviceTotalMem_v2(std::size_t *Out, int /*Device*/) {
  return anywhere(__func__, [&] { *Out = MemoryBytes; });
}
Result cuDevicePrimaryCtxRetain(ContextHandle *Out, int Device) {
  return anywhere(__func__, [&] {
    *Out = reinterpret_cast<ContextHandle>(&state().Contexts.at(Device));
  });
}
Result cuCtxGetCurrent(ContextHandle *Out) {
  *Out = current();
  return Result::Success;
}
Result cuCtxSetCurrent(ContextHandle Context) {
  return anywhere(__func__, [&] { current() = Context; });
}
Result cuMemGetInfo_v2(std::size_t *Free, std::size_t *Total) {
  *Total = MemoryBytes;
  return inContext(__func__, [&] { *Free = MemoryBytes - state().Used; });
}
Result cuMemAlloc_v2(Pointer *Out, std::size_t Bytes) {
  return inContext(__func__, [&] {
    if (Bytes > MemoryBytes - state().Used)
      return Result::OutOfMemory;
    state().Used += Bytes;
    *Out = Pointer(allocateIn(state().Device, Bytes));
    state().Homes[*Out] = current();
    return Result::Success;
  });
}
Result cuMemFree_v2(Pointer Start) {
  return inContext(__func__, [&] {
    state().Used -= state().Device.extract(Start).mapped();
    state().Homes.erase(Start);
    std::free(reinterpret_cast<void *>(Start));
  });
}
Result cuMemHostAlloc(void **Out, std::size_t Bytes, unsigned /*Flags*/) {
  return inContext(__func__, [&] { *Out = allocateIn(state().Pinned, Bytes); });
}
Result cuMemHostRegister_v2(void *Start, std::size_t Bytes, unsigned Flags) {
  expect(Flags == ForAllContexts, "memory is pinned for one context only");
  return inContext(__func__, [&] { state().Pinned[Pointer(Start)] = Bytes; });
}
Result cuMemHostUnregister(void *Start) {
  return inContext(__func__, [&] {
    expect(state().Pinned.erase(Pointer(Start)), "it was not registered");
  });
}
Result cuDeviceCanAccessPeer(int *Out, int Device, int Peer) {
  return anywhere(__func__, [&] { *Out = Device != Peer; });
}
Result cuCtxEnablePeerAccess(ContextHandle Peer, unsigned Flags) {
  expect(Peer != current() && Flags == 0, "a context is its own peer");
  return inContext(__func__, [] {});
}
Result cuPointerGetAttribute(void *Out, PointerAttribute Which, Pointer At) {
  return anywhere(__func__, [&] {
    if (!has(state().Device, At, 1))
      return InvalidValue;
    const int Ordinal = reinterpret_cast<char *>(homeOf(At)) - state().Contexts.data();
    *static_cast<int *>(Out) = Which == PointerAttribute::MemoryType      ? int(MemoryType::Device)
                               : Which == PointerAttribute::DeviceOrdinal ? Ordinal
                                                                          : 0;
    return Result::Success;
  });
}
Result cuMemcpyHtoDAsync_v2(Pointer To, const void *From, std::size_t Bytes,
                            StreamHandle On) {
  return copyRows(__func__, {onHost(From), onDevice(To), Bytes, 1}, On);
}
Result cuMemcpyDtoHAsync_v2(void *To, Pointer From, std::size_t Bytes,
                            StreamHandle On) {
  return copyRows(__func__, {onDevice(From), onHost(To), Bytes, 1}, On);
}
Result cuMemcpyDtoDAsync_v2(Pointer To, Pointer From, std::size_t Bytes,
                            StreamHandle On) {
  return copyRows(__func__, {onDevice(From), onDevice(To), Bytes, 1}, On);
}
Result cuMemcpy2DAsync_v2(const Copy2D *What, StreamHandle On) {
  return copyRows(__func__, *What, On);
}
Result cuMemcpyPeerAsync(Pointer To, ContextHandle Target, Pointer From,
                         ContextHandle Source, std::size_t Bytes, StreamHandle On) {
  return copyPeer(__func__, {{.Device = From, .Context = Source}, {.Device = To, .Context = Target}, Bytes, 1}, On);
}
Result cuMemcpy3DPeerAsync(const PeerCopy3D *What, StreamHandle On) {
  expect(What->Depth == 1 && What->Width <= std::min(What->From.Pitch, What->To.Pitch), "the shape is not that of rows");
  return copyPeer(__func__, *What, On);
}
Result cuStreamCreate(StreamHandle *Out, unsigned Flags) {
  return inContext(__func__, [&] {
    if (Flags == StreamApart && std::getenv("MOCK_TRACE"))
      std::fputs("mock: a non-blocking stream\n", stderr);
    *Out = new OpaqueStream{.Home = current()};
  });
}
Result cuStreamQuery(StreamHandle Stream) {
  return inContext(__func__, [&] {
    if (Stream->Pending.empty())
      return Result::Success;
    Stream->runUpTo(Stream->Done + 1);
    return Result::NotReady;
  });
}
Result cuStreamSynchronize(StreamHandle Stream) {
  return inContext(__func__, [&] { Stream->runUpTo(Stream->end()); });
}
Result cuStreamWaitEvent(StreamHandle Stream, EventHandle Awaited,
                         unsigned /*Flags*/) {
  return inContext(__func__, [&] {
    Stream->Pending.emplace_back(
        [Then = *Awaited] { Then.Stream->runUpTo(Then.Count); });
  });
}
Result cuEventCreate(EventHandle *Out, unsigned Flags) {
  return inContext(__func__, [&] { *Out = new OpaqueEvent{.Home = current(), .Sleeps = (Flags & EventThatSleeps) != 0, .IsTimed = (Flags & EventWithoutTiming) == 0}; });
}
Result cuEventRecord(EventHandle Event, StreamHandle Stream) {
  return inContext(__func__, [&] {
    expect(Event->Home == Stream->Home, "the event is another context's");
    Event->Stream = Stream;
    Event->Count = Stream->end();
  });
}
Result cuEventQuery(EventHandle Event) {
  return inContext(__func__, [&] {
    return Event->Stream->Done < Event->Count ? Result::NotReady
                                              : Result::Success;
  });
}
// Each piece of work takes a microsecond.
Result cuEventElapsedTime(float *Out, EventHandle Start, EventHandle End) {
  return inContext(__func__, [&] {
    for (const OpaqueEvent *Each : {Start, End})
      expect(Each->IsTimed && Each->Stream->Done >= Each->Count, "the event has no time");
    *Out = float(End->Count - Start->Count) / 1000;
  });
}
Result cuEventSynchronize(EventHandle Event) {
  expect(Event->Sleeps, "waiting for this event burns a core");
  return inContext(__func__, [&] { Event->Stream->runUpTo(Event->Count); });
}
Result cuModuleLoadData(ModuleHandle *Out, const void *Image) {
  expect(std::strcmp(static_cast<const char *>(Image), "image") == 0,
         "the image is not the module's");
  return inContext(__func__,
                   [&] { *Out = reinterpret_cast<ModuleHandle>(&state()); });
}
Result cuModuleGetFunction(FunctionHandle *Out, ModuleHandle Module,
                           const char *Name) {
  expect(std::strcmp(Name, "work") == 0, "there is no such kernel");
  return inContext(__func__,
                   [&] { *Out = reinterpret_cast<FunctionHandle>(Module); });
}
Result cuLaunchKernel(FunctionHandle Kernel, unsigned /*GridX*/,
                      unsigned /*GridY*/, unsigned /*GridZ*/,
                      unsigned /*BlockX*/, unsigned /*BlockY*/,
                      unsigned /*BlockZ*/, unsigned /*SharedBytes*/,
                      StreamHandle Stream, void **Parameters, void **Extra) {
  expect(Kernel && !Parameters && Pointer(Extra[0]) == ParameterBuffer &&
             Pointer(Extra[2]) == ParameterBufferSize && !Extra[4] &&
             *static_cast<std::size_t *>(Extra[3]) == sizeof(Work),
         "the parameters are not one buffer");
  return inContext(__func__, [&] {
    Stream->Pending.emplace_back(
        [Copied = *static_cast<Work *>(Extra[1])] { perform(Copied); });
  });
}

int cublasCreate_v2(ContextHandle *Out) {
  return int(inContext(__func__, [&] { *Out = current(); }));
}
int cublasSetStream_v2(ContextHandle Handle, StreamHandle Stream) {
  expect(Handle == current() && Handle == Stream->Home, "the handle is another context's");
  return int(inContext(__func__, [] {}));
}
}
