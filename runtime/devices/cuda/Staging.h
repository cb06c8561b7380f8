#ifndef ACCCC_RUNTIME_DEVICES_CUDA_STAGING_H
#define ACCCC_RUNTIME_DEVICES_CUDA_STAGING_H

#include "data/Intervals.h"
#include "devices/cuda/Driver.h"

#include <list>

namespace acccc::runtime::cuda {

/// Copies between host and device by way of pinned buffers. The driver can only
/// queue copies from and to those, and one buffer fills while another is sent.
/// One thread at a time may call it, with the device's context current.
class Staging {
public:
  Staging(const Driver &Cuda, std::size_t MostPitch)
      : Cuda(Cuda), MostPitch(MostPitch) {}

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
  Result enqueue(const Buffer &Filled, StreamHandle Stream);
  Result findIdle();
  Result await(BufferList::iterator Sent);

  const Driver &Cuda;
  const std::size_t MostPitch;
  BufferList Idle;
  /// The oldest is first.
  BufferList InFlight;
};

} // namespace acccc::runtime::cuda

#endif
