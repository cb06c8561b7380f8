#include "tasks/devices/Directory.h"

#include "profile/Messages.h"

namespace acccc::runtime::tasks {
namespace {

/// The strips to the left and to the right of a tile alternate, so each width
/// makes its runs alone.
std::vector<Rows> rectanglesOf(const std::vector<Range> &Rising,
                               std::size_t Stride) {
  std::map<std::pair<std::size_t, Address>, std::vector<Range>> Strips;
  for (const Range Each : Rising)
    Strips[{Each.size(), Stride ? Each.Low % Stride : 0}].push_back(Each);
  std::vector<Rows> All;
  for (const auto &[Shape, Strip] : Strips)
    for (const Rows &Run : regularRuns(Strip))
      All.push_back(Rows::of(Run.Low, Run.Bytes, Run.Stride, Run.Count));
  return All;
}

/// The bytes of Whole that are not in Inside.
std::vector<Range> restOf(const Rows &Whole, const std::vector<Range> &Inside) {
  std::vector<Range> Rest;
  auto Next = Inside.begin();
  for (std::size_t Index = 0; Index < Whole.Count; ++Index) {
    Range Left = Whole.row(Index);
    for (; Next != Inside.end() && Next->Low < Left.High; ++Next) {
      if (Left.Low < Next->Low)
        Rest.push_back({Left.Low, Next->Low});
      Left.Low = Next->High;
    }
    if (!Left.empty())
      Rest.push_back(Left);
  }
  return Rest;
}

} // namespace

Directory::Overlaps Directory::overlapsOf(const Rows &Bytes) const {
  const auto RangeOf = [](const auto &Each) {
    return Range{Each.first, Each.second.High};
  };
  Overlaps Found;
  for (std::size_t Index = 0; Index < Bytes.Count; ++Index) {
    Range Left = Bytes.row(Index);
    for (auto At = firstEndingAbove(AllRows, Left.Low, RangeOf);
         At != AllRows.end() && At->first < Left.High; ++At) {
      if (Left.Low < At->first)
        Found.Gaps.push_back({Left.Low, At->first});
      Found.Common[At->second.Of->Bytes.Low].push_back(Left.clip(RangeOf(*At)));
      Left.Low = At->second.High;
    }
    if (!Left.empty())
      Found.Gaps.push_back(Left);
  }
  return Found;
}

void Directory::insert(const std::vector<Range> &Rising, const Patch &Like,
                       std::vector<Patch *> &Out) {
  for (const Rows &Bytes : rectanglesOf(Rising, Like.Bytes.Stride)) {
    Patch &New = Patches[Bytes.Low] = {
        .Bytes = Bytes, .Replicas = {}, .Readers = Like.Readers};
    for (const Replica &Each : Like.Replicas)
      New.add(Each);
    for (std::size_t Index = 0; Index < Bytes.Count; ++Index)
      AllRows[Bytes.row(Index).Low] = {Bytes.row(Index).High, &New};
    Trusted.insert(&New);
    Out.push_back(&New);
  }
}

void Directory::erase(Patch &Old) {
  Old.replaceAllBy({});
  Trusted.erase(&Old);
  for (std::size_t Index = 0; Index < Old.Bytes.Count; ++Index)
    AllRows.erase(Old.Bytes.row(Index).Low);
  Patches.erase(Patches.find(Old.Bytes.Low));
}

/// Out gets the parts that are inside.
void Directory::cut(Patch &Old, const std::vector<Range> &Inside,
                    std::vector<Patch *> &Out) {
  const std::vector<Range> Outside = restOf(Old.Bytes, Inside);
  const bool WasDoubted = Old.IsDoubted;
  // The host may be writing the outside, so a hash would say nothing for long.
  // It may not do so where a device has the only value.
  if (WasDoubted && !Outside.empty() && Old.replicaIn(nullptr))
    Old.Fingerprint.reset();
  resolveDoubt(Old);
  if (Outside.empty())
    return Out.push_back(&Old);

  const Patch Like = Old;
  erase(Old);
  std::vector<Patch *> Others;
  insert(Outside, Like, Others);
  for (Patch *Each : Others)
    if (WasDoubted && Each->doubt())
      Trusted.erase(Each);
  insert(Inside, Like, Out);
}

void Directory::doubtAll(const StepPointer &Waiter) {
  std::erase_if(Trusted, [&](Patch *Each) {
    const Replica *OnHost = Each->replicaIn(nullptr);
    if (OnHost && isPending(OnHost->Arrival) && OnHost->Arrival->IsTransfer)
      follow(Waiter, OnHost->Arrival);
    return Each->doubt();
  });
}

void Directory::doubt(const Rows &Bytes) {
  for (const auto &[Low, Inside] : overlapsOf(Bytes).Common)
    if (Patch &Each = Patches.at(Low); Each.doubt())
      Trusted.erase(&Each);
}

void Directory::resolveDoubt(Patch &P) {
  if (!P.IsDoubted)
    return;
  Trusted.insert(&P);
  if (!P.resolveDoubt() && !std::exchange(HasWarned, true))
    warn(format("the program changed or freed the %zu bytes at %#zx while only "
                "a device had their newest value, which is dropped; 'taskwait "
                "on' brings back only the data that it names",
                P.Bytes.size(), P.Bytes.Low));
}

std::vector<Patch *> Directory::find(const Rows &Bytes, bool FillsGaps) {
  if (const auto Same = Patches.find(Bytes.Low);
      Same != Patches.end() && Same->second.Bytes == Bytes) {
    resolveDoubt(Same->second);
    return {&Same->second};
  }
  if (!FillsGaps && !mayKnow(Bytes.hull()))
    return {};
  const Overlaps Met = overlapsOf(Bytes);
  std::vector<Patch *> Found;
  for (const auto &[Low, Inside] : Met.Common)
    cut(Patches.at(Low), Inside, Found);
  if (FillsGaps) {
    Known.add(Bytes.hull());
    insert(Met.Gaps, {.Bytes = Bytes}, Found);
  }
  return Found;
}

std::vector<Patch *> Directory::cover(const Rows &Bytes) {
  return find(Bytes, /*FillsGaps=*/true);
}

std::vector<Patch *> Directory::within(const Rows &Bytes) {
  return find(Bytes, /*FillsGaps=*/false);
}

void Directory::tidy(const Rows &Bytes) {
  if (Patches.empty())
    return;
  for (Patch *Each : within(Bytes))
    if (Each->isOnHostAlone() && !Each->isBusy())
      erase(*Each);
  if (Patches.empty())
    Known.clear();
}

} // namespace acccc::runtime::tasks
