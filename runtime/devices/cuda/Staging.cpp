#include "devices/cuda/Staging.h"

#include <cstring>

namespace acccc::runtime::cuda {
namespace {

/// Large enough to hide the cost of a call, and small enough to stay cached.
constexpr std::size_t BufferBytes = 2 << 20;
constexpr std::size_t MostBuffers = 32;

} // namespace

Result Staging::await(BufferList::iterator Sent) {
  if (const Result Code = Cuda.EventSynchronize(Sent->Done);
      Code != Result::Success)
    return Code;
  const Rows &Host = Sent->Carried.Host;
  if (Sent->Carried.IsDownload)
    for (std::size_t Row = 0; Row < Host.Count; ++Row)
      std::memcpy(bytesAt(Host.row(Row).Low), Sent->Bytes + (Row * Host.Bytes),
                  Host.Bytes);
  Idle.splice(Idle.begin(), InFlight, Sent);
  return Result::Success;
}

Result Staging::deliver() {
  for (auto Next = InFlight.begin(); Next != InFlight.end();) {
    const auto Sent = Next++;
    Result Code = Cuda.EventQuery(Sent->Done);
    if (Code == Result::Success)
      Code = await(Sent);
    if (Code != Result::Success && Code != Result::NotReady)
      return Code;
  }
  return Result::Success;
}

Result Staging::findIdle() {
  if (!Idle.empty())
    return Result::Success;
  if (InFlight.size() == MostBuffers ||
      (!InFlight.empty() &&
       Cuda.EventQuery(InFlight.front().Done) == Result::Success))
    return await(InFlight.begin());
  void *Pinned = nullptr;
  Result Code = Cuda.MemHostAlloc(&Pinned, BufferBytes, 0);
  if (Code == Result::OutOfMemory && !InFlight.empty())
    return await(InFlight.begin());
  Buffer New = {.Bytes = static_cast<std::byte *>(Pinned)};
  if (Code == Result::Success)
    Code = Cuda.EventCreate(&New.Done, EventWithoutTiming);
  if (Code == Result::Success)
    Idle.push_front(New);
  return Code;
}

Result Staging::enqueue(const Buffer &Filled, StreamHandle Stream) {
  const Piece &Part = Filled.Carried;
  const std::size_t Bytes = Part.Host.Bytes;
  if (Part.Host.Count == 1)
    return Part.IsDownload
               ? Cuda.MemcpyDtoHAsync(Filled.Bytes, Part.Device, Bytes, Stream)
               : Cuda.MemcpyHtoDAsync(Part.Device, Filled.Bytes, Bytes, Stream);
  Copy2D Strided = {.From = {.Host = Filled.Bytes, .Pitch = Bytes},
                    .To = {.Type = MemoryType::Device,
                           .Device = Part.Device,
                           .Pitch = Part.DeviceStride},
                    .Width = Bytes,
                    .Height = Part.Host.Count};
  if (Part.IsDownload)
    std::swap(Strided.From, Strided.To);
  return Cuda.Memcpy2DAsync(&Strided, Stream);
}

Result Staging::send(const Piece &Part, StreamHandle Stream) {
  // Earlier downloads to the same host bytes must land first.
  for (auto Next = InFlight.begin(); Next != InFlight.end();) {
    const auto Sent = Next++;
    if (Sent->Carried.IsDownload &&
        Sent->Carried.Host.hull().overlaps(Part.Host.hull()))
      if (const Result Code = await(Sent); Code != Result::Success)
        return Code;
  }
  if (const Result Code = findIdle(); Code != Result::Success)
    return Code;
  Buffer &Taken = Idle.front();
  Taken.Carried = Part;
  if (!Part.IsDownload)
    for (std::size_t Row = 0; Row < Part.Host.Count; ++Row)
      std::memcpy(Taken.Bytes + (Row * Part.Host.Bytes),
                  bytesAt(Part.Host.row(Row).Low), Part.Host.Bytes);
  if (const Result Code = enqueue(Taken, Stream); Code != Result::Success)
    return Code;
  InFlight.splice(InFlight.end(), Idle, Idle.begin());
  return Cuda.EventRecord(Taken.Done, Stream);
}

Result Staging::copy(const Copy &What, StreamHandle Stream) {
  const bool IsDownload = What.Way == Copy::FromDevice;
  const Address Host = IsDownload ? What.To : What.From;
  const Pointer Device = IsDownload ? What.From : What.To;
  const std::size_t HostStride = IsDownload ? What.ToStride : What.FromStride;
  const std::size_t DeviceStride = IsDownload ? What.FromStride : What.ToStride;
  // A piece is some short rows, or a part of a long one.
  const std::size_t Width = std::clamp(What.RowBytes, 1UL, BufferBytes);
  const std::size_t Height = DeviceStride > MostPitch ? 1 : BufferBytes / Width;
  for (std::size_t Row = 0; Row < What.Rows; Row += Height)
    for (std::size_t At = 0; At < What.RowBytes; At += Width) {
      const Piece Part = {.IsDownload = IsDownload,
                          .Host = {Host + (Row * HostStride) + At,
                                   std::min(Width, What.RowBytes - At),
                                   HostStride,
                                   std::min(Height, What.Rows - Row)},
                          .Device = Device + (Row * DeviceStride) + At,
                          .DeviceStride = DeviceStride};
      if (const Result Code = send(Part, Stream); Code != Result::Success)
        return Code;
    }
  return Result::Success;
}

} // namespace acccc::runtime::cuda
