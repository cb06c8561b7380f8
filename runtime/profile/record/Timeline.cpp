#include "profile/record/Timeline.h"

#include <algorithm>

namespace acccc::runtime {

bool Timeline::grow() {
  constexpr std::size_t Smallest = 16;
  constexpr std::size_t Largest = 4096;
  const std::size_t Room = std::clamp(2 * Last->Room, Smallest, Largest);
  if (Budget.load(std::memory_order_relaxed) < 0 ||
      Budget.fetch_sub(std::int64_t(Room)) < std::int64_t(Room))
    return false;
  auto *New = new Chunk{Room, std::make_unique_for_overwrite<TimeSpan[]>(Room)};
  Last->Next.store(New, std::memory_order_release);
  Last = New;
  Used = 0;
  return true;
}

std::vector<TimeSpan> Timeline::all() const {
  std::size_t Room = 0;
  for (const Chunk *Each = &First; Each; Each = Each->Next)
    Room += Each->Room;
  std::vector<TimeSpan> All;
  All.reserve(Room);
  for (const Chunk *Each = &First; Each; Each = Each->Next)
    All.insert(All.end(), Each->Spans.get(), Each->Spans.get() + Each->Count);
  return All;
}

void arrangeSpans(std::vector<TimeSpan> &Spans, bool MayNest) {
  const auto IsBefore = [](const TimeSpan &A, const TimeSpan &B) {
    return A.Start != B.Start ? A.Start < B.Start : A.End > B.End;
  };
  if (!std::ranges::is_sorted(Spans, IsBefore))
    std::ranges::sort(Spans, IsBefore);
  std::vector<std::int64_t> Ends;
  std::int64_t Earliest = 0;
  for (TimeSpan &Each : Spans) {
    Each.Start = std::max(Each.Start, Earliest);
    Each.End = std::max(Each.End, Each.Start);
    if (!MayNest) {
      Earliest = Each.End;
      continue;
    }
    while (!Ends.empty() && Ends.back() <= Each.Start)
      Ends.pop_back();
    if (!Ends.empty())
      Each.End = std::min(Each.End, Ends.back());
    Ends.push_back(Each.End);
  }
}

} // namespace acccc::runtime
