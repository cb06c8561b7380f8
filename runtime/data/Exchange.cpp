#include "data/Exchange.h"

#include "compare/Ledger.h"
#include "data/Pointers.h"

#include <cstring>

namespace acccc::runtime {

/// Between the device and Each.OfDevice.
void Exchange::transfer(const Part &Each, Copy::Direction Way,
                        IntervalSet Bytes) {
  leaveOutDevicePointers(*Each.Kept, Bytes);
  const std::vector<Range> Ranges = Bytes.within(Each.Bytes);
  if (Ranges.empty())
    return;
  const Address Shift = addressOf(Each.OfDevice.data()) - Each.Bytes.Low;
  On.Work.wait(On.Work.move(
      From,
      {Way, Each.Kept->shift(), {Each.Kept->What.Name, From.Where}, Shift},
      Ranges));
}

/// Only bytes that differ are stored, since the others may be constants.
Exchange::Exchange(Context &On, const Site &Where)
    : On(On), From(On.origin(Origin::Update, Where, acccc_sync)) {
  On.Work.wait(On.Work.endOfAll());
  compare::forgetHeld(On);
  const std::scoped_lock Guard(On.TableLock);
  for (const HeldPointer &Kept : On.Table.overlapping(Range::everything())) {
    const Range Bytes = {Kept->Host.Low, Kept->Host.High - Kept->Tail.size()};
    if (Kept->IsDeviceMemory || Bytes.empty() || !isMapped(Bytes))
      continue;
    std::vector<std::byte> Values(bytesAt(Bytes.Low), bytesAt(Bytes.High));
    const Part &Each = Parts.emplace_back(Part{Kept, Bytes, Values, Values});
    transfer(Each, Copy::FromDevice, Kept->Defined);
    storeChanges(bytesAt(Bytes.Low), Values.data(), Each.OfDevice.data(),
                 Bytes.size());
  }
}

Exchange::~Exchange() {
  const std::scoped_lock Guard(On.TableLock);
  for (Part &Each : Parts) {
    auto &[Kept, Bytes, OfHost, OfDevice] = Each;
    std::byte *const Memory = bytesAt(Bytes.Low);
    // A store of the value that was there defines a byte, too.
    if (!Kept->Defined.contains(Bytes) ||
        std::memcmp(Memory, OfDevice.data(), Bytes.size()) != 0) {
      OfDevice.assign(Memory, Memory + Bytes.size());
      Kept->Defined.add(Bytes);
      transfer(Each, Copy::ToDevice, Kept->Defined);
      Kept->noteWrite(Bytes, this);
    }
    storeChanges(Memory, OfDevice.data(), OfHost.data(), Bytes.size());
  }
}

} // namespace acccc::runtime
