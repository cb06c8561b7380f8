#ifndef ACCCC_RUNTIME_DATA_HOSTBUFFER_H
#define ACCCC_RUNTIME_DATA_HOSTBUFFER_H

#include "data/Queues.h"

#include <utility>

namespace acccc::runtime {

/// Zeroed host memory with a byte for each of a range, and the same alignment.
/// Only the pages that are touched cost memory.
class HostBuffer {
public:
  HostBuffer() = default;
  HostBuffer(Range Covered, const Label &What);
  HostBuffer(HostBuffer &&Other) noexcept { *this = std::move(Other); }
  HostBuffer &operator=(HostBuffer &&Other) noexcept {
    std::swap(Covered, Other.Covered);
    std::swap(Start, Other.Start);
    std::swap(Shift, Other.Shift);
    return *this;
  }
  ~HostBuffer();

  bool exists() const { return Start != nullptr; }
  /// All of Part is about to be written, which is faster with huge pages.
  void expectFilling(Range Part) const;
  Address shift() const { return Shift; }
  std::byte *at(Address Original) const { return bytesAt(Original + Shift); }

private:
  Range Covered;
  void *Start = nullptr;
  Address Shift = 0;
};

/// Stores the bytes in which New differs from Old, to both Host and Old. No
/// other byte of Host is written, since it may be read-only or another's.
void storeChanges(std::byte *Host, std::byte *Old, const std::byte *New,
                  std::size_t Bytes);

/// Looks at both ends only.
bool isMapped(Range Bytes);

} // namespace acccc::runtime

#endif
