#include "data/Present.h"

#include "profile/Messages.h"

namespace acccc::runtime {

std::map<Address, HeldPointer>::const_iterator
PresentTable::firstAbove(Address At) const {
  return firstEndingAbove(ByAddress, At,
                          [](const auto &Each) { return Each.second->Host; });
}

std::vector<HeldPointer> PresentTable::overlapping(Range Bytes) const {
  std::vector<HeldPointer> Found;
  for (auto At = firstAbove(Bytes.Low);
       At != ByAddress.end() && At->first < Bytes.High; ++At)
    Found.push_back(At->second);
  return Found;
}

HeldPointer PresentTable::firstIn(Range Bytes) const {
  const auto At = firstAbove(Bytes.Low);
  return At != ByAddress.end() && At->first < Bytes.High ? At->second : nullptr;
}

std::vector<HeldPointer> PresentTable::reachedBy(Address Base) const {
  std::vector<HeldPointer> Found = overlapping({Base, Base + 1});
  if (!Found.empty() && Base > Found.front()->Host.Low &&
      Found.front()->Tail.contains(Base))
    Found.clear();
  for (auto At = ByBase.lower_bound({Base, nullptr});
       At != ByBase.end() && At->first == Base; ++At)
    Found.push_back(At->second);
  return Found;
}

Range PresentTable::gapAround(Address At) const {
  const auto Next = ByAddress.upper_bound(At);
  return {Next == ByAddress.begin() ? 0 : std::prev(Next)->second->Host.High,
          Next == ByAddress.end() ? Range::everything().High : Next->first};
}

void PresentTable::insert(const HeldPointer &New) {
  ByAddress.emplace(New->Host.Low, New);
}

void PresentTable::addBase(const HeldPointer &Named, Address Base) {
  if (!Named->Host.contains(Base) && ByBase.emplace(Base, Named).second)
    Named->Bases.push_back(Base);
}

void PresentTable::erase(const HeldPointer &Old) {
  for (const Address Base : Old->Bases)
    ByBase.erase({Base, Old});
  ByAddress.erase(Old->Host.Low);
}

void PresentTable::yieldTail(Range Bytes, Address Base) {
  const HeldPointer Met = firstIn(Bytes);
  if (!Met || Met->Tail.empty() || Met->Tail == Met->Host ||
      Bytes.High <= Met->Tail.High ||
      std::min(Base ? Base : Bytes.Low, Bytes.Low) < Met->Tail.Low)
    return;
  Met->Defined.remove(Met->Tail);
  Met->Host.High = Met->Tail.Low;
  Met->Tail = {};
}

void failPartlyHeld(const Label &What, Range Needed, const Held &Part) {
  const std::string Place =
      Part.What.Where.Line ? " at " + describe(Part.What.Where) : "";
  fail(What.Where,
       format("'%s' is only partly on the device: %zu bytes are needed (%#zx "
              "to %#zx), but %zu bytes are held (%#zx to %#zx), for '%s'%s",
              What.Name, Needed.size(), Needed.Low, Needed.High,
              Part.Host.size(), Part.Host.Low, Part.Host.High, Part.What.Name,
              Place.c_str()));
}

} // namespace acccc::runtime
