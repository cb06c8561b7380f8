#include "devices/cuda/Staging.h"

#include "devices/cuda/Pinned.h"

#include <cstring>

namespace acccc::runtime::cuda {
namespace {

/// Large enough to hide the cost of a call, and small enough to stay cached.
constexpr std::size_t BufferBytes = 2 << 20;
constexpr std::size_t MostBuffers = 32;

} // namespace

void Staging::retire(BufferList::iterator Arrived) {
  const Rows &Host = Arrived->Carried.Host;
  if (Arrived->Carried.IsDownload)
    for (std::size_t Row = 0; Row < Host.Count; ++Row)
      std::memcpy(bytesAt(Host.row(Row).Low),
                  Arrived->Bytes + (Row * Host.Bytes), Host.Bytes);
  Idle.splice(Idle.begin(), InFlight, Arrived);
}

Result Staging::collect() {
  for (auto Next = InFlight.begin(); Next != InFlight.end();) {
    const auto Sent = Next++;
    const Result Code = Cuda.EventQuery(Sent->Done);
    if (Code == Result::Success)
      retire(Sent);
    else if (Code != Result::NotReady)
      return Code;
  }
  return Result::Success;
}

Result Staging::deliver() {
  const std::scoped_lock Guard(Lock);
  return collect();
}

Result Staging::addBuffer() {
  void *Pinned = nullptr;
  Result Code = InFlight.size() == MostBuffers
                    ? Result::OutOfMemory
                    : Cuda.MemHostAlloc(&Pinned, BufferBytes, 0);
  Buffer New = {.Bytes = static_cast<std::byte *>(Pinned)};
  if (Code == Result::Success)
    Code = Cuda.EventCreate(&New.Done, EventWithoutTiming | EventThatSleeps);
  if (Code == Result::Success)
    Idle.push_front(New);
  return Code;
}

/// Waits until a buffer is idle, and earlier downloads to Host have landed.
Result Staging::makeRoom(Range Host, std::unique_lock<std::mutex> &Guard) {
  while (true) {
    auto Awaited = std::ranges::find_if(InFlight, [&](const Buffer &Sent) {
      return Sent.Carried.IsDownload && Sent.Carried.Host.hull().overlaps(Host);
    });
    if (Awaited == InFlight.end()) {
      if (Idle.empty() && !InFlight.empty() &&
          Cuda.EventQuery(InFlight.front().Done) == Result::Success)
        retire(InFlight.begin());
      const Result Code = Idle.empty() ? addBuffer() : Result::Success;
      if (Code != Result::OutOfMemory || InFlight.empty())
        return Code;
      Awaited = InFlight.begin();
    }
    EventHandle Done = Awaited->Done;
    Guard.unlock();
    Result Code = Cuda.EventSynchronize(Done);
    Guard.lock();
    if (Code == Result::Success)
      Code = collect();
    if (Code != Result::Success)
      return Code;
  }
}

/// The rows on the host are pinned.
Result Staging::enqueue(const Piece &Part, StreamHandle Stream) {
  void *Host = bytesAt(Part.Host.Low);
  const std::size_t Bytes = Part.Host.Bytes;
  if (Part.Host.Count == 1)
    return Part.IsDownload
               ? Cuda.MemcpyDtoHAsync(Host, Part.Device, Bytes, Stream)
               : Cuda.MemcpyHtoDAsync(Part.Device, Host, Bytes, Stream);
  Copy2D Strided = {.From = {.Host = Host, .Pitch = Part.Host.Stride},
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
  std::unique_lock Guard(Lock);
  if (const Result Code = makeRoom(Part.Host.hull(), Guard);
      Code != Result::Success)
    return Code;
  Buffer &Taken = Idle.front();
  Taken.Carried = Part;
  if (!Part.IsDownload)
    for (std::size_t Row = 0; Row < Part.Host.Count; ++Row)
      std::memcpy(Taken.Bytes + (Row * Part.Host.Bytes),
                  bytesAt(Part.Host.row(Row).Low), Part.Host.Bytes);
  Piece Packed = Part;
  Packed.Host.Low = reinterpret_cast<Address>(Taken.Bytes);
  Packed.Host.Stride = Part.Host.Bytes;
  if (const Result Code = enqueue(Packed, Stream); Code != Result::Success)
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
  const bool IsDirect =
      isPinned(Rows{Host, What.RowBytes, HostStride, What.Rows}.hull());
  // A piece is some short rows, or a part of a long one.
  const std::size_t Room = IsDirect ? What.RowBytes * What.Rows : BufferBytes;
  const std::size_t Width = std::min(What.RowBytes, Room);
  const std::size_t Pitch = std::max(DeviceStride, IsDirect ? HostStride : 0);
  const std::size_t Height = Pitch > MostPitch ? 1 : Room / Width;
  for (std::size_t Row = 0; Row < What.Rows; Row += Height)
    for (std::size_t At = 0; At < What.RowBytes; At += Width) {
      const Piece Part = {.IsDownload = IsDownload,
                          .Host = {Host + (Row * HostStride) + At,
                                   std::min(Width, What.RowBytes - At),
                                   HostStride,
                                   std::min(Height, What.Rows - Row)},
                          .Device = Device + (Row * DeviceStride) + At,
                          .DeviceStride = DeviceStride};
      if (const Result Code =
              IsDirect ? enqueue(Part, Stream) : send(Part, Stream);
          Code != Result::Success)
        return Code;
    }
  return Result::Success;
}

} // namespace acccc::runtime::cuda
