#ifndef ACCCC_RUNTIME_DEVICES_SIM_MEMORY_H
#define ACCCC_RUNTIME_DEVICES_SIM_MEMORY_H

#include "devices/Device.h"
#include "devices/sim/Bitmap.h"

#include <map>
#include <mutex>
#include <set>

namespace acccc::runtime::sim {

/// A NaN as a float and as a double, and no address as a pointer.
constexpr std::uint64_t Poison = 0x7ffadead7ffadead;

void poison(std::uintptr_t Start, std::size_t Bytes);

/// Zeroed pages that cost nothing until they are touched; null if there are
/// none.
void *reservePages(std::size_t Bytes, std::uintptr_t Hint = 0);

/// Lets this thread touch device memory. Where the processor has protection
/// keys, all other code faults on it.
class DeviceSide {
public:
  DeviceSide();
  ~DeviceSide();
  DeviceSide(const DeviceSide &) = delete;
  DeviceSide &operator=(const DeviceSide &) = delete;
};

/// Within a DeviceSide, takes that right away again.
class HostSide {
public:
  HostSide();
  ~HostSide();
  HostSide(const HostSide &) = delete;
  HostSide &operator=(const HostSide &) = delete;
};

/// The memory of one device, and which of its bytes are in use.
class Memory {
public:
  /// It lasts as long as the process.
  Status reserve(std::size_t Bytes);

  std::size_t capacity() const { return Capacity; }
  std::size_t freeBytes() const { return Capacity - Allocated; }
  bool owns(std::uintptr_t Address) const { return InUse.covers(Address); }

  Status allocate(std::size_t Bytes, DeviceAddress &Out);
  /// Gives the size of the allocation, or zero if none starts there.
  std::size_t release(DeviceAddress Start);

  /// Notes, ahead of the mark itself, that a pool manages this allocation.
  void expectMark(DeviceAddress Start, std::size_t Bytes, bool IsInUse);
  /// The turn pauses while it poisons a large part.
  void mark(DeviceAddress Start, std::size_t Bytes, bool IsInUse);
  /// The bytes that copies and kernels may touch.
  const Bitmap &inUse();
  /// For work that has called that, and then paused its turn.
  bool allows(std::uintptr_t Start, std::size_t Bytes) const {
    return InUse.has(Start, Bytes) || isExposed(Start, Bytes);
  }

  /// Host or module memory that kernels may touch too.
  void expose(std::uintptr_t Start, std::size_t Bytes);
  void hide(std::uintptr_t Start);
  bool isExposed(std::uintptr_t Start, std::size_t Bytes) const;

  /// Says where bytes lie that are not all in use, as in "the access is ...".
  std::string describe(std::uintptr_t Start, std::size_t Bytes) const;

private:
  DeviceAddress findRoom(DeviceAddress From, std::size_t Bytes) const;

  std::size_t Capacity = 0;
  std::size_t Allocated = 0;
  Bitmap InUse;
  /// Room is sought from here, so that a stale pointer stays stale for long.
  DeviceAddress Cursor = 0;
  std::map<DeviceAddress, std::size_t> Allocations;
  /// These come into use as a whole, unless a pool speaks first. That saves
  /// poisoning a large slab for a small array.
  std::set<DeviceAddress> Untouched;
  /// Running work reads these without a turn.
  mutable std::mutex ExposedLock;
  std::map<std::uintptr_t, std::size_t> Exposed;
};

} // namespace acccc::runtime::sim

#endif
