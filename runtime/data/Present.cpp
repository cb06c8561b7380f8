#include "data/Present.h"

#include "profile/Messages.h"

#include <cstring>

namespace acccc::runtime {
namespace {

std::string originOf(const Held &Kept) {
  return Kept.What.Where.Line ? " at " + describe(Kept.What.Where) : "";
}

std::string extentOf(Range Bytes) {
  return format("%zu bytes (%#zx to %#zx)", Bytes.size(), Bytes.Low,
                Bytes.High);
}

} // namespace

std::string Indexing::show(const char *Name, Range Bytes) const {
  const auto Unit = long(ElementBytes);
  const auto Offset = long(Bytes.Low - Base);
  if (Unit == 0 || Offset % Unit != 0 || Bytes.size() % Unit != 0)
    return Name;
  return format("%s[%ld:%zu]", Name, Offset / Unit, Bytes.size() / Unit);
}

void Held::noteUpload(Range Bytes, Address Shift) {
  constexpr std::size_t MostBytes = 512;
  if (IsExposed || Host.size() > MostBytes)
    return;
  if (!View.Values.exists())
    View.Values = HostBuffer(Host, What);
  std::memcpy(View.Values.at(Bytes.Low), bytesAt(Bytes.Low + Shift),
              Bytes.size());
  View.Valid.add(Bytes);
}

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

std::vector<HeldPointer> PresentTable::around(Range Bytes) const {
  constexpr int EachWay = 2;
  auto First = firstAbove(Bytes.Low);
  auto End = First;
  for (int Step = 0; Step < EachWay; ++Step) {
    if (First != ByAddress.begin())
      --First;
    if (End != ByAddress.end())
      ++End;
  }
  std::vector<HeldPointer> Found;
  for (; First != End; ++First)
    Found.push_back(First->second);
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

void failAbsent(const Label &What, const Indexing &Named, Range Needed,
                const PresentTable &Table) {
  std::string Message = format("'%s' is not on the device: ", What.Name);
  Message += Needed.empty() ? format("nothing is held at %#zx", Named.Base)
                            : Named.show(What.Name, Needed) + " is needed, " +
                                  extentOf(Needed);
  for (const HeldPointer &Near :
       Table.around(Needed.empty() ? Range{Named.Base, Named.Base} : Needed))
    Message += "\nacccc: note: present nearby: " +
               Near->Named.show(Near->What.Name, Near->Host) + ", " +
               extentOf(Near->Host) + originOf(*Near);
  if (Table.empty())
    Message += "\nacccc: note: the device holds nothing";
  fail(ErrorCode::NotPresent, What.Where, Message);
}

void failPartlyHeld(const Label &What, Range Needed, const Held &Part) {
  std::string Message = format(
      "'%s' is only partly on the device: %zu bytes are needed (%#zx "
      "to %#zx), but %zu bytes are held (%#zx to %#zx), for '%s'%s",
      What.Name, Needed.size(), Needed.Low, Needed.High, Part.Host.size(),
      Part.Host.Low, Part.Host.High, Part.What.Name, originOf(Part).c_str());
  if (const std::string Section = Part.Named.show(Part.What.Name, Needed);
      Section != Part.What.Name)
    Message += "\nacccc: note: " + Section + " is needed, and " +
               Part.Named.show(Part.What.Name, Part.Host) + " is present";
  fail(ErrorCode::PartlyPresent, What.Where, Message);
}

} // namespace acccc::runtime
