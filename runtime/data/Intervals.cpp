#include "data/Intervals.h"

namespace acccc::runtime {

Rows Rows::of(Address Low, std::size_t Bytes, std::size_t Stride,
              std::size_t Count) {
  if (Count == 1 || Stride <= Bytes)
    return {Low, ((Count - 1) * Stride) + Bytes};
  return {Low, Bytes, Stride, Count};
}

std::vector<Rows> regularRuns(const std::vector<Range> &Rising) {
  std::vector<Rows> Runs;
  for (const Range Next : Rising) {
    Rows *Last = Runs.empty() ? nullptr : &Runs.back();
    if (Last && Last->Count == 1 && Last->Bytes == Next.size())
      Last->Stride = Next.Low - Last->Low;
    if (Last && Last->row(Last->Count) == Next)
      ++Last->Count;
    else
      Runs.push_back(Rows::of(Next));
  }
  return Runs;
}

std::map<Address, Address>::const_iterator
IntervalSet::firstAbove(Address At) const {
  return firstEndingAbove(Ends, At, [](const auto &Each) {
    return Range{Each.first, Each.second};
  });
}

bool IntervalSet::contains(Range Part) const {
  const auto Found = firstAbove(Part.Low);
  return Part.empty() || (Found != Ends.end() && Found->first <= Part.Low &&
                          Part.High <= Found->second);
}

bool IntervalSet::overlaps(Range Part) const {
  const auto Found = firstAbove(Part.Low);
  return !Part.empty() && Found != Ends.end() && Found->first < Part.High;
}

std::vector<Range> IntervalSet::within(Range Bounds) const {
  std::vector<Range> Parts;
  if (Bounds.empty())
    return Parts;
  for (auto At = firstAbove(Bounds.Low);
       At != Ends.end() && At->first < Bounds.High; ++At)
    Parts.push_back(Bounds.clip({At->first, At->second}));
  return Parts;
}

std::vector<Range> IntervalSet::missing(Range Bounds) const {
  std::vector<Range> Gaps;
  for (auto At = firstAbove(Bounds.Low);
       At != Ends.end() && At->first < Bounds.High; ++At) {
    if (Bounds.Low < At->first)
      Gaps.push_back({Bounds.Low, At->first});
    Bounds.Low = At->second;
  }
  if (!Bounds.empty())
    Gaps.push_back(Bounds);
  return Gaps;
}

Range IntervalSet::gapAround(Address At) const {
  const auto Next = Ends.upper_bound(At);
  return {Next == Ends.begin() ? 0 : std::prev(Next)->second,
          Next == Ends.end() ? Range::everything().High : Next->first};
}

void IntervalSet::add(Range Part) {
  if (contains(Part))
    return;
  auto At = firstAbove(Part.Low == 0 ? 0 : Part.Low - 1);
  for (; At != Ends.end() && At->first <= Part.High; At = Ends.erase(At))
    Part = Part.hull({At->first, At->second});
  Ends.emplace_hint(At, Part.Low, Part.High);
}

bool IntervalSet::add(const Rows &Part) {
  // Bounds what a removal has to look through.
  constexpr std::size_t MostKnown = 1024;
  if (contains(Part.hull()) || KnownRows.contains(Part))
    return false;
  for (std::size_t Index = 0; Index < Part.Count; ++Index)
    add(Part.row(Index));
  if (KnownRows.size() == MostKnown)
    KnownRows.clear();
  if (Part.Count > 1)
    KnownRows.insert(Part);
  return true;
}

void IntervalSet::remove(Range Part) {
  if (!overlaps(Part))
    return;
  std::erase_if(KnownRows,
                [&](const Rows &Each) { return Each.hull().overlaps(Part); });
  Range Cut = Part;
  for (auto At = firstAbove(Part.Low);
       At != Ends.end() && At->first < Part.High; At = Ends.erase(At))
    Cut = Cut.hull({At->first, At->second});
  if (Cut.Low < Part.Low)
    Ends.emplace(Cut.Low, Part.Low);
  if (Part.High < Cut.High)
    Ends.emplace(Part.High, Cut.High);
}

} // namespace acccc::runtime
