#ifndef ACCCC_RUNTIME_DATA_OWNDATA_H
#define ACCCC_RUNTIME_DATA_OWNDATA_H

#include "data/Context.h"
#include "data/HostBuffer.h"
#include "data/Section.h"

namespace acccc::runtime {

/// Keeps the memory that no directive holds coherent during one run of a
/// region. A byte moves only when the other side needs it and has no valid
/// copy.
class OwnData {
public:
  OwnData(Context &On, const Origin &From) : On(On), From(From) {}

  bool empty() const { return Areas.empty(); }
  bool isOnDevice(Range Bytes) const { return OnDevice.contains(Bytes); }
  bool canRead(Range Bytes) const;

  /// Finds room for the sections whose home is here, and sets their shifts.
  void place(std::span<Section> Sections);
  /// Uploads what they need, and notes what the kernel is about to write.
  void prepareLaunch(std::span<const Section> Sections);

  /// Makes the host's bytes valid, and for a writer the only valid ones.
  void useOnHost(Range Bytes, bool Writes);
  /// The same for a few bytes, and up to Nearby around them, within Bounds.
  /// Gives a range around them that the host may then use in that way.
  Range openWindow(Range Bytes, std::size_t Nearby, Range Bounds, bool Writes);
  void discard(Range Bytes);
  /// Brings all back, and frees the device memory.
  void close();

private:
  /// Host memory that has one allocation on the device.
  struct Area {
    Range Host;
    Block Memory;
    Label What;
    /// The values of its bytes in Mirrored.
    HostBuffer Mirror;

    Address shift() const { return Memory.Used.Low - Host.Low; }
    void needMirror();
    /// The host addresses that the allocation could take in.
    Range room() const {
      return {Host.Low - std::min(Host.Low, Memory.Used.Low - Memory.Room.Low),
              Memory.Room.High - shift()};
    }
  };
  using AreaMap = std::map<Address, Area>;

  AreaMap::iterator firstAbove(Address At);
  Area &areaAt(Address At) { return firstAbove(At)->second; }
  void makeRoom(Range Bytes, const Label &What);
  void absorb(Area &Grown, Area &Old);
  void release(const Area &Old);
  void upload(const IntervalSet &Bytes, bool IsMirrored);
  void download(Area &A, Range Bytes);
  void forget(Range Bytes);

  Context &On;
  const Origin &From;
  AreaMap Areas;
  /// The device's copy is valid.
  IntervalSet OnDevice;
  /// Of those, what the device got from the mirror, or last gave to it. A
  /// comparison with the mirror shows which of them a kernel has changed.
  IntervalSet Mirrored;
  /// The host's copy may be stale.
  IntervalSet Dirty;
  /// Of those, what a kernel has written for sure.
  IntervalSet Overwritten;
  /// Until it has passed, the sources of uploads must stay as they are.
  Point LastUpload;
};

} // namespace acccc::runtime

#endif
