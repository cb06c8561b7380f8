#include "compare/View.h"

#include "profile/Messages.h"

#include <cstring>

namespace acccc::runtime::compare {

__attribute__((no_builtin)) void peek(std::byte *To, Range Bytes) {
  const std::byte *const From = bytesAt(Bytes.Low);
  for (std::size_t At = 0, Count = Bytes.size(); At < Count; ++At)
    To[At] = From[At];
}

void View::settle() const {
  if (On)
    On->Work.wait(On->Work.endOfAll());
}

std::vector<HeldPart> View::heldIn(Range Bytes) const {
  std::vector<HeldPart> Parts;
  if (!On)
    return Parts;
  const std::scoped_lock Guard(On->TableLock);
  for (const HeldPointer &Kept : On->Table.overlapping(Bytes))
    Parts.push_back({Kept->Host.clip(Bytes), Kept->IsExposed});
  return Parts;
}

bool View::isForeign(Address At) const { return On && On->Target->owns(At); }

void View::fetch(Range Bytes, Address Shift, std::byte *To) const {
  Device &Target = *On->Target;
  const Status Result = Target.wait(Target.copy({.Way = Copy::FromDevice,
                                                 .To = addressOf(To),
                                                 .From = Bytes.Low + Shift,
                                                 .RowBytes = Bytes.size(),
                                                 .Name = "(autocompare)",
                                                 .Where = Where},
                                                Lane));
  if (Result.failed())
    fail(ErrorCode::Execution, Where, Result.Message);
}

void View::read(Range Bytes, std::byte *To, IntervalSet *Undefined) const {
  if (isForeign(Bytes.Low))
    return fetch(Bytes, 0, To);
  std::vector<std::pair<Range, Address>> Defined;
  bool IsHeld = false;
  if (On) {
    const std::scoped_lock Guard(On->TableLock);
    for (const HeldPointer &Kept : On->Table.overlapping(Bytes)) {
      IsHeld = true;
      const Range Part = Kept->Host.clip(Bytes);
      for (const Range Each : Kept->Defined.within(Part))
        Defined.emplace_back(Each, Kept->shift());
      if (Undefined)
        for (const Range Each : Kept->Defined.missing(Part))
          Undefined->add(Each);
    }
  }
  // The host need not have memory behind what is held.
  if (Defined.empty() || Defined.front().first != Bytes) {
    if (!IsHeld || isMapped(Bytes))
      peek(To, Bytes);
    else
      std::memset(To, 0, Bytes.size());
  }
  for (const auto &[Part, Shift] : Defined)
    fetch(Part, Shift, To + (Part.Low - Bytes.Low));
}

} // namespace acccc::runtime::compare
