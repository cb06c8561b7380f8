#ifndef ACCCC_RUNTIME_DATA_PRESENT_H
#define ACCCC_RUNTIME_DATA_PRESENT_H

#include "data/HostBuffer.h"
#include "data/Pool.h"

#include <optional>

namespace acccc::runtime {

/// A host copy of those bytes of device memory that host code has asked for.
struct HostView {
  HostBuffer Values;
  IntervalSet Valid;
};

/// How a clause names memory, so that messages can do the same.
struct Indexing {
  Address Base = 0;
  /// Zero if it has no elements.
  std::size_t ElementBytes = 0;

  /// As in "a[10:20]"; just the name if the bytes are no whole elements.
  std::string show(const char *Name, Range Bytes) const;
};

/// A pointer inside held memory that a clause has attached.
struct Attachment {
  long Count = 0;
  /// Its value on the host at that time.
  Address Target = 0;
  /// Its value on the device, if that is known.
  std::optional<Address> OnDevice;
};

/// Memory that stays on the device until the program says otherwise.
struct Held {
  Range Host;
  Block Memory;
  Label What;
  /// It came from acc_malloc, so Host is the device memory itself.
  bool IsDeviceMemory = false;
  /// It came from acc_map_data, so its device memory is the program's. That
  /// counts as an open construct, so no directive drops it.
  bool IsMapped = false;
  /// The program has its device address, and may write there unseen.
  bool IsExposed = false;
  /// The open constructs, and the `enter data` directives, that hold it.
  long Structured = 0;
  long Dynamic = 0;
  /// What a copy or a kernel has given a value. No other byte goes to the host.
  IntervalSet Defined;
  /// The work that uses it.
  Frontier Users;
  /// The pointers of its clauses that point outside it.
  std::vector<Address> Bases;
  Indexing Named;
  /// By the pointers' own addresses.
  std::map<Address, Attachment> Attachments;

  /// Its last bytes, if they may lie beyond the array, and their values when
  /// they were last copied.
  Range Tail;
  std::vector<std::byte> TailValues;
  Point TailUpload;
  bool IsTailWritten = false;

  /// Lasts from one region to the next, so that a table of pointers is fetched
  /// once. A region takes it, and may put it back if it is still the Viewer.
  HostView View;
  const void *Viewer = nullptr;

  /// What work on a queue has to wait for. Asynchronous queues are the
  /// program's to order, but it knows nothing of the memory's last owner.
  const Frontier &awaitedBy(Queue Lane) const {
    return Lane == acccc_sync ? Users : Memory.Earlier;
  }
  /// The device's bytes change. A viewer keeps up with its own writes.
  void noteWrite(Range Bytes, const void *Writer) {
    IsTailWritten |= Tail.overlaps(Bytes);
    View.Valid.remove(Bytes);
    if (Writer != Viewer)
      Viewer = nullptr;
    for (auto At = Attachments.lower_bound(Bytes.Low);
         At != Attachments.end() && At->first < Bytes.High; ++At)
      At->second.OnDevice.reset();
  }
  /// The device gets the bytes that lie at their addresses plus Shift. Regions
  /// read scalars and descriptors on the host, and need not fetch these again.
  void noteUpload(Range Bytes, Address Shift);
  void expose() {
    IsExposed = true;
    Defined.add(Host);
    noteWrite(Host, nullptr);
    Viewer = nullptr;
  }
  Address shift() const { return Memory.Used.Low - Host.Low; }
};

using HeldPointer = std::shared_ptr<Held>;

/// What a device holds, by host address. It neither copies nor evicts.
class PresentTable {
public:
  bool empty() const { return ByAddress.empty(); }
  /// In rising order.
  std::vector<HeldPointer> overlapping(Range Bytes) const;
  /// The lowest of those, or null.
  HeldPointer firstIn(Range Bytes) const;
  /// Those that a clause on Base named, and the one that it points into.
  std::vector<HeldPointer> reachedBy(Address Base) const;
  /// The few that lie nearest to Bytes, in rising order.
  std::vector<HeldPointer> around(Range Bytes) const;
  /// The widest range around At, which is not held, of which none is.
  Range gapAround(Address At) const;

  void insert(const HeldPointer &New);
  void addBase(const HeldPointer &Named, Address Base);
  void erase(const HeldPointer &Old);
  /// Takes a tail off its copy if Bytes show that it is another array's head.
  void yieldTail(Range Bytes, Address Base);

private:
  std::map<Address, HeldPointer>::const_iterator firstAbove(Address At) const;

  std::map<Address, HeldPointer> ByAddress;
  std::set<std::pair<Address, HeldPointer>> ByBase;
};

/// Needed is empty if it is not known.
[[noreturn]] void failAbsent(const Label &What, const Indexing &Named,
                             Range Needed, const PresentTable &Table);
[[noreturn]] void failPartlyHeld(const Label &What, Range Needed,
                                 const Held &Part);

} // namespace acccc::runtime

#endif
