#include "data/Placement.h"

namespace acccc::runtime {
namespace {

bool moveInto(Section &S, HeldPointer Kept) {
  if (S.IsAllHeld)
    S.Bytes = Rows::of(Kept->Host);
  else if (S.IsLoose)
    S.Bytes = Rows::of(S.hull().clip(Kept->Host));
  S.Home = Section::InHeld;
  S.Shift = Kept->shift();
  S.Kept = std::move(Kept);
  return true;
}

/// Takes the copy that the section's base leads to, if just one is in Bounds.
/// Known bounds give way only to a clause on that very base: one that merely
/// points into a copy may lead to the array next to it.
bool moveIntoCopyOfBase(Section &S, const PresentTable &Table, Range Bounds) {
  std::vector<HeldPointer> Copies = Table.reachedBy(S.Base);
  std::erase_if(Copies, [&](const HeldPointer &Each) {
    const bool IsInside =
        Each->Host.Low < S.Base && Each->Host.contains(S.Base);
    return !Each->Host.overlaps(Bounds) || (IsInside && !S.IsAllHeld);
  });
  return Copies.size() == 1 && moveInto(S, Copies.front());
}

bool findUnheldHome(Section &S, Device &Target, const OwnData &Own) {
  const Range Bytes = S.hull();
  if (!S.IsAllHeld && Own.isOnDevice(Bytes))
    return true;
  if (Target.owns(S.Base && (S.IsLoose || S.IsAllHeld) ? S.Base : Bytes.Low)) {
    S.Home = Section::Foreign;
    if (S.IsAllHeld)
      S.Bytes = Rows::of(Range::everything());
    return !S.IsWhole;
  }
  if (S.IsAllHeld)
    return false;
  return !S.IsLoose || (!Target.owns(Bytes.Low) &&
                        !Target.owns(Bytes.High - 1) && Own.canRead(Bytes));
}

bool findHome(Section &S, Context &On, const OwnData &Own) {
  if (S.IsAllHeld)
    return On.Table.reachedBy(S.Base).empty()
               ? findUnheldHome(S, *On.Target, Own)
               : moveIntoCopyOfBase(S, On.Table, Range::everything());
  // Bounds that wrap around say nothing.
  if (S.hull().empty())
    return false;
  On.Table.yieldTail(S.hull(), S.Base);
  HeldPointer First = On.Table.firstIn(S.hull());
  if (!First)
    return findUnheldHome(S, *On.Target, Own);
  if (First->Host.contains(S.hull()))
    return moveInto(S, std::move(First));
  if (!S.IsLoose)
    failPartlyHeld(S.What, S.hull(), *First);
  return !S.IsWhole && moveIntoCopyOfBase(S, On.Table, S.hull());
}

} // namespace

const Section *findHomes(std::span<Section> Sections, Context &On,
                         const OwnData &Own) {
  const std::scoped_lock Guard(On.TableLock);
  std::map<Address, const Section *> FirstOf;
  for (Section &S : Sections) {
    if (!findHome(S, On, Own))
      return &S;
    // A kernel has one pointer for a base, which cannot lead to two places.
    const Section &First =
        S.Base ? *FirstOf.try_emplace(S.Base, &S).first->second : S;
    if (First.Home != S.Home || First.Kept != S.Kept)
      return &S;
  }
  return nullptr;
}

std::vector<Address> spanTableOf(std::span<const Section> Sections) {
  std::vector<std::pair<Range, Address>> Spans;
  for (const Section &S : Sections)
    if (S.Shift != 0)
      Spans.emplace_back(S.Kept ? S.Kept->Host : S.hull(), S.Shift);
  std::ranges::sort(Spans);
  std::vector<Address> Words = {0};
  for (const auto &[Bytes, Shift] : Spans) {
    // Device memory may lie between two allocations that are shifted alike.
    constexpr std::size_t WidestGap = 4096;
    if (Words.size() > 1 && Words.back() == Shift &&
        Bytes.Low < Words.end()[-2] + WidestGap) {
      Words.end()[-2] = std::max(Words.end()[-2], Bytes.High);
      continue;
    }
    Words.insert(Words.end(), {Bytes.Low, Bytes.High, Shift});
    ++Words.front();
  }
  return Words;
}

} // namespace acccc::runtime
