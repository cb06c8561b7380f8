#ifndef ACCCC_RUNTIME_DEVICES_CUDA_STAGING_H
#define ACCCC_RUNTIME_DEVICES_CUDA_STAGING_H

#include "data/Intervals.h"
#include "devices/cuda/Driver.h"

#include <list>
#include <mutex>

namespace acccc::runtime::cuda {

/// Copies between host and device by way of pinned buffers. The driver can only
/// queue copies from and to those, and one buffer fills while another is sent.
/// Any thread may call it, with the device's context current.
class Staging {
public:
  Staging(const Driver &Cuda, std::size_t MostPitch)
      : Cuda(Cuda), MostPitch(MostPitch) {}

  /// It has at least one byte.
  Result copy(const Copy &What, StreamHandle Stream);
  /// Hands the downloads that have arrived on to the program's memory.
  Result deliver();

private:
  /// Rows that fit in one buffer, where they lie packed.
  struct Piece {
    bool IsDownload;
    Rows Host;
    Pointer Device;
    std::size_t DeviceStride;
  };
  struct Buffer {
    std::byte *Bytes = nullptr;
    EventHandle Done = nullptr;
    Piece Carried;
  };
  using BufferList = std::list<Buffer>;

  Result send(const Piece &Part, StreamHandle Stream);
  Result enqueue(const Piece &Part, StreamHandle Stream);
  Result addBuffer();
  Result makeRoom(Range Host, std::unique_lock<std::mutex> &Guard);
  void retire(BufferList::iterator Arrived);
  Result collect();

  const Driver &Cuda;
  const std::size_t MostPitch;
  /// It is not held while a buffer is awaited.
  std::mutex Lock;
  BufferList Idle;
  /// The oldest is first.
  BufferList InFlight;
};

} // namespace acccc::runtime::cuda

#endif
