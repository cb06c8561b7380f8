// CUDA's calls that copy and fill memory.

#include "devices/sim/cuda/Session.h"

using namespace acccc::runtime;
using namespace acccc::runtime::sim;

namespace {

/// A copy, before it is known which of its ends are on a device.
struct Request {
  Copy Rows;
  cudaMemcpyKind Kind;
  cudaStream_t OnStream = nullptr;
  bool IsAsynchronous = false;
};

Copy rows(const void *To, std::size_t ToStride, const void *From,
          std::size_t FromStride, std::size_t RowBytes, std::size_t Rows) {
  return {Copy::WithinDevice,
          reinterpret_cast<std::uintptr_t>(To),
          reinterpret_cast<std::uintptr_t>(From),
          RowBytes,
          Rows,
          ToStride,
          FromStride};
}

Copy row(const void *To, const void *From, std::size_t Bytes) {
  return rows(To, Bytes, From, Bytes, Bytes, 1);
}

/// Null if the request takes the end to be on the host.
SimulatedDevice *deviceOfEnd(std::uintptr_t Address, cudaMemcpyKind Kind,
                             cudaMemcpyKind WithOnlyThisEnd,
                             SimulatedDevice &Current) {
  SimulatedDevice *Owner = simulator().ownerOf(Address);
  if (Kind == cudaMemcpyDefault)
    return Owner;
  if (Kind != WithOnlyThisEnd && Kind != cudaMemcpyDeviceToDevice)
    return nullptr;
  return Owner ? Owner : &Current;
}

cudaError_t transfer(Call &This, const Request &Asked) {
  const Copy &Rows = Asked.Rows;
  const std::optional<Stream> On = This.stream(Asked.OnStream);
  if (!On)
    return cudaErrorInvalidResourceHandle;
  if (unsigned(Asked.Kind) > cudaMemcpyDefault)
    return cudaErrorInvalidMemcpyDirection;
  if (Rows.RowBytes > Rows.ToStride || Rows.RowBytes > Rows.FromStride)
    return cudaErrorInvalidPitchValue;
  SimulatedDevice &Device = *On->Device;
  SimulatedDevice *Target =
      deviceOfEnd(Rows.To, Asked.Kind, cudaMemcpyHostToDevice, Device);
  SimulatedDevice *Source =
      deviceOfEnd(Rows.From, Asked.Kind, cudaMemcpyDeviceToHost, Device);
  const Event Done = Device.queues().push(
      On->Line, [=, &Device] { return Device.copyNow(Rows, Target, Source); });
  // As in CUDA, only pinned host memory can be left to a later copy.
  const auto CanWait = [&](std::uintptr_t End) {
    return simulator().ownerOf(End) ||
           (Asked.IsAsynchronous && Device.memory().isExposed(End, 1));
  };
  return CanWait(Rows.To) && CanWait(Rows.From) ? cudaSuccess
                                                : This.wait(Device, Done);
}

cudaError_t transfer(const Request &Asked) {
  return perform([&](Call &This) { return transfer(This, Asked); });
}

/// Finds bytes of a __device__ or __constant__ variable, and lets copies at it.
cudaError_t locate(const void *OnHost, std::size_t Offset, std::size_t Bytes,
                   void *&Out) {
  return perform([&](Call &This) {
    const std::optional<DeviceSymbol> Symbol = findSymbol(OnHost);
    if (!Symbol)
      return cudaErrorInvalidSymbol;
    Module *Code = nullptr;
    This.Fault = This.Device.load(*Symbol->Module, Code);
    void *Start = This.Fault.failed() ? nullptr : Code->symbol(Symbol->Name);
    if (!Start)
      return cudaErrorInvalidSymbol;
    This.Device.memory().expose(reinterpret_cast<std::uintptr_t>(Start),
                                Symbol->Bytes);
    if (Offset > Symbol->Bytes || Bytes > Symbol->Bytes - Offset)
      return cudaErrorInvalidValue;
    Out = static_cast<char *>(Start) + Offset;
    return cudaSuccess;
  });
}

} // namespace

cudaError_t cudaMemcpy(void *To, const void *From, size_t Bytes,
                       cudaMemcpyKind Kind) {
  return transfer({row(To, From, Bytes), Kind});
}

cudaError_t cudaMemcpyAsync(void *To, const void *From, size_t Bytes,
                            cudaMemcpyKind Kind, cudaStream_t On) {
  return transfer({row(To, From, Bytes), Kind, On, true});
}

cudaError_t cudaMemcpy2D(void *To, size_t ToPitch, const void *From,
                         size_t FromPitch, size_t RowBytes, size_t Rows,
                         cudaMemcpyKind Kind) {
  return transfer({rows(To, ToPitch, From, FromPitch, RowBytes, Rows), Kind});
}

cudaError_t cudaMemcpy2DAsync(void *To, size_t ToPitch, const void *From,
                              size_t FromPitch, size_t RowBytes, size_t Rows,
                              cudaMemcpyKind Kind, cudaStream_t On) {
  return transfer(
      {rows(To, ToPitch, From, FromPitch, RowBytes, Rows), Kind, On, true});
}

// An address tells its device.
cudaError_t cudaMemcpyPeerAsync(void *To, int Target, const void *From,
                                int Source, size_t Bytes, cudaStream_t On) {
  if (std::max<unsigned>(Target, Source) >= simulator().Devices.size())
    return callingThread().LastError = cudaErrorInvalidDevice;
  return cudaMemcpyAsync(To, From, Bytes, cudaMemcpyDeviceToDevice, On);
}

// It is in order with all work of both devices.
cudaError_t cudaMemcpyPeer(void *To, int Target, const void *From, int Source,
                           size_t Bytes) {
  perform([&](Call &This) {
    for (const unsigned Each : {Target, Source})
      if (Each < simulator().Devices.size() && !This.Fault.failed())
        This.Fault = simulator().Devices[Each].queues().waitForAll();
    return cudaSuccess;
  });
  const cudaError_t Error =
      cudaMemcpyPeerAsync(To, Target, From, Source, Bytes);
  return Error ? Error : cudaStreamSynchronize(nullptr);
}

cudaError_t cudaMemset2DAsync(void *Start, size_t Pitch, int Byte,
                              size_t RowBytes, size_t Rows,
                              cudaStream_t Handle) {
  return withStream(Handle, [&](Call &, Stream On) {
    if (RowBytes > Pitch && Rows > 1)
      return cudaErrorInvalidValue;
    for (std::size_t Row = 0; Row < Rows; ++Row)
      On.Device->fill(reinterpret_cast<DeviceAddress>(Start) + Row * Pitch,
                      Byte, RowBytes, On.Line);
    return cudaSuccess;
  });
}

// Only on memory that the host can reach does CUDA wait for the end of it.
cudaError_t cudaMemset2D(void *Start, size_t Pitch, int Byte, size_t RowBytes,
                         size_t Rows) {
  const cudaError_t Error =
      cudaMemset2DAsync(Start, Pitch, Byte, RowBytes, Rows);
  return Error || simulator().ownerOf(reinterpret_cast<DeviceAddress>(Start))
             ? Error
             : cudaStreamSynchronize(nullptr);
}

cudaError_t cudaMemsetAsync(void *Start, int Byte, size_t Bytes,
                            cudaStream_t On) {
  return cudaMemset2DAsync(Start, Bytes, Byte, Bytes, 1, On);
}

cudaError_t cudaMemset(void *Start, int Byte, size_t Bytes) {
  return cudaMemset2D(Start, Bytes, Byte, Bytes, 1);
}

cudaError_t cudaGetSymbolAddress(void **Out, const void *Symbol) {
  return locate(Symbol, 0, 0, *Out);
}

cudaError_t cudaMemcpyToSymbolAsync(const void *Symbol, const void *From,
                                    size_t Bytes, size_t Offset,
                                    cudaMemcpyKind Kind, cudaStream_t On) {
  void *To = nullptr;
  const cudaError_t Error = locate(Symbol, Offset, Bytes, To);
  return Error ? Error : cudaMemcpyAsync(To, From, Bytes, Kind, On);
}

cudaError_t cudaMemcpyToSymbol(const void *Symbol, const void *From,
                               size_t Bytes, size_t Offset,
                               cudaMemcpyKind Kind) {
  void *To = nullptr;
  const cudaError_t Error = locate(Symbol, Offset, Bytes, To);
  return Error ? Error : cudaMemcpy(To, From, Bytes, Kind);
}

cudaError_t cudaMemcpyFromSymbolAsync(void *To, const void *Symbol,
                                      size_t Bytes, size_t Offset,
                                      cudaMemcpyKind Kind, cudaStream_t On) {
  void *From = nullptr;
  const cudaError_t Error = locate(Symbol, Offset, Bytes, From);
  return Error ? Error : cudaMemcpyAsync(To, From, Bytes, Kind, On);
}

cudaError_t cudaMemcpyFromSymbol(void *To, const void *Symbol, size_t Bytes,
                                 size_t Offset, cudaMemcpyKind Kind) {
  void *From = nullptr;
  const cudaError_t Error = locate(Symbol, Offset, Bytes, From);
  return Error ? Error : cudaMemcpy(To, From, Bytes, Kind);
}
