#ifndef ACCCC_RUNTIME_DATA_HELDCACHE_H
#define ACCCC_RUNTIME_DATA_HELDCACHE_H

#include "data/Context.h"
#include "data/HostBuffer.h"
#include "data/Windows.h"

namespace acccc::runtime {

/// Lets a region's host code reach memory that only the device has, through
/// copies of blocks. The program's own host memory is not touched.
class HeldCache {
public:
  HeldCache(Context &On, const Origin &From) : On(On), From(From) {}

  /// Fetches a few bytes, and up to Nearby around them. Kept is null for device
  /// memory that the runtime does not know. The caller has the table's lock.
  Window open(const HeldPointer &Kept, Range Bytes, std::size_t Nearby,
              bool Writes);
  /// Sends the stored bytes, and no others. All windows must be closed after.
  void writeBack();
  /// The device's copy of these bytes changes.
  void invalidate(Range Bytes);
  /// Writes back, and leaves the blocks for later regions.
  void close();

private:
  struct Shadow : HostView {
    HeldPointer Kept;
    Label What;
    Address DeviceShift = 0;
    /// Not zero for each byte that was stored to.
    HostBuffer Flags;
    /// Where flags may be set.
    IntervalSet Writable;
  };

  Shadow &shadowOf(const HeldPointer &Kept, Range Covered);
  void awaitUsers(const Shadow &S);
  void writeBack(Shadow &S);

  Context &On;
  const Origin &From;
  /// By the first address that they cover, and their held memory if any.
  std::map<std::pair<Address, const Held *>, Shadow> Shadows;
  /// Includes the bytes that are valid in any of them.
  IntervalSet Cached;
  bool HasStores = false;
};

} // namespace acccc::runtime

#endif
