#include "data/OwnData.h"

#include <cstring>

namespace acccc::runtime {
namespace {

/// Rows that lie this close share an allocation, and so a span of the table.
constexpr std::size_t NearRows = 4096;
/// A section that is only read is mirrored in case a later kernel may write it.
/// Above this size, uploading it again in that case costs less.
constexpr std::size_t MostMirrored = 64 << 20;

struct Group {
  Range Bytes;
  const Section *First;
  bool IsRows;
};

/// The ranges that each need one allocation, in rising order.
std::vector<Group> groupsOf(std::span<const Section> Sections) {
  std::vector<Group> Parts;
  std::map<Address, std::size_t> ByBase;
  for (const Section &S : Sections) {
    if (S.Home != Section::Own)
      continue;
    const std::size_t Index =
        S.Base ? ByBase.try_emplace(S.Base, Parts.size()).first->second
               : Parts.size();
    if (Index == Parts.size())
      Parts.push_back({S.hull(), &S, !S.Base});
    Parts[Index].Bytes = Parts[Index].Bytes.hull(S.hull());
  }
  std::ranges::sort(Parts, {}, &Group::Bytes);
  std::vector<Group> Groups;
  for (const Group &Next : Parts) {
    Group *Last = Groups.empty() ? nullptr : &Groups.back();
    const std::size_t Reach =
        Last && Last->IsRows && Next.IsRows ? NearRows : 0;
    if (Last && Next.Bytes.Low < Last->Bytes.High + Reach) {
      Last->Bytes = Last->Bytes.hull(Next.Bytes);
      Last->IsRows |= Next.IsRows;
    } else {
      Groups.push_back(Next);
    }
  }
  return Groups;
}

} // namespace

OwnData::AreaMap::iterator OwnData::firstAbove(Address At) {
  return firstEndingAbove(Areas, At,
                          [](const auto &Each) { return Each.second.Host; });
}

bool OwnData::canRead(Range Bytes) const {
  const std::vector<Range> Unknown = OnDevice.missing(Bytes);
  return Unknown.empty() || acccc_is_readable(long(Unknown.front().Low),
                                              long(Unknown.back().High));
}

void OwnData::release(const Area &Old) {
  On.Log.notifyMemory(From, "free", Old.What.Name, Old.Host.size(),
                      Old.Host.Low, Old.Memory.Used.Low);
  On.Memory.release(Old.Memory, On.Work.endOf(From.Lane));
}

void OwnData::Area::needMirror() {
  if (!Mirror.exists())
    Mirror = HostBuffer(room(), What);
}

void OwnData::absorb(Area &Grown, Area &Old) {
  if (OnDevice.overlaps(Old.Host))
    On.Work.copy(From, {.Way = Copy::WithinDevice,
                        .To = Old.Host.Low + Grown.shift(),
                        .From = Old.Memory.Used.Low,
                        .RowBytes = Old.Host.size(),
                        .Name = Old.What.Name,
                        .Where = Grown.What.Where});
  if (Old.Mirror.exists()) {
    Grown.needMirror();
    for (const Range Each : Mirrored.within(Old.Host))
      std::memcpy(Grown.Mirror.at(Each.Low), Old.Mirror.at(Each.Low),
                  Each.size());
    On.Work.wait(LastUpload);
  }
  release(Old);
}

void OwnData::makeRoom(Range Bytes, const Label &What) {
  auto At = firstAbove(Bytes.Low);
  if (At != Areas.end() && At->second.Host.contains(Bytes))
    return;
  std::vector<Area> Met;
  for (; At != Areas.end() && At->first < Bytes.High; At = Areas.erase(At))
    Met.push_back(std::move(At->second));
  if (!Met.empty())
    Bytes = Bytes.hull(Met.front().Host).hull(Met.back().Host);

  // One that has room for all takes the others in.
  Area Grown;
  const auto Roomy = std::ranges::find_if(
      Met, [&](const Area &Each) { return Each.room().contains(Bytes); });
  if (Roomy != Met.end()) {
    Grown = std::move(*Roomy);
    Met.erase(Roomy);
    On.Memory.extend(Grown.Memory,
                     {Bytes.Low + Grown.shift(), Bytes.High + Grown.shift()});
  } else {
    // What grew once will grow again.
    const std::size_t Slack = Met.empty() ? 0 : Bytes.size() / 2;
    Grown.What = What;
    Grown.Memory =
        On.Memory.allocate({Bytes.size(), What, Bytes.Low, Slack}, From.Lane);
    On.Log.notifyMemory(From, "allocate", What.Name, Bytes.size(), Bytes.Low,
                        Grown.Memory.Used.Low);
  }
  Grown.Host = Bytes;
  for (Area &Old : Met)
    absorb(Grown, Old);
  Areas.emplace(Bytes.Low, std::move(Grown));
}

void OwnData::place(std::span<Section> Sections) {
  for (const Group &Each : groupsOf(Sections))
    makeRoom(Each.Bytes, Each.First->What);
  for (Section &S : Sections)
    if (S.Home == Section::Own)
      S.Shift = areaAt(S.Bytes.Low).shift();
}

void OwnData::upload(const IntervalSet &Bytes, bool IsMirrored) {
  const std::vector<Range> All = Bytes.within();
  if (All.empty())
    return;
  for (auto At = firstAbove(All.front().Low);
       At != Areas.end() && At->first < All.back().High; ++At) {
    Area &A = At->second;
    const std::vector<Range> Parts = Bytes.within(A.Host);
    if (Parts.empty())
      continue;
    On.Work.settleHost(Parts.front().hull(Parts.back()));
    if (IsMirrored)
      A.needMirror();
    for (const Range Each : Parts) {
      OnDevice.add(Each);
      if (!IsMirrored)
        continue;
      A.Mirror.expectFilling(Each);
      // Loose bounds may cover the mirror itself.
      std::memmove(A.Mirror.at(Each.Low), bytesAt(Each.Low), Each.size());
      Mirrored.add(Each);
    }
    LastUpload = On.Work.move(
        From,
        {Copy::ToDevice, A.shift(), A.What, IsMirrored ? A.Mirror.shift() : 0},
        Parts);
  }
}

void OwnData::prepareLaunch(std::span<const Section> Sections) {
  IntervalSet ByMirror;
  IntervalSet Direct;
  for (const Section &S : Sections) {
    if (S.Home != Section::Own)
      continue;
    if (S.MayWrite) {
      for (const Range Clean : Dirty.missing(S.hull()))
        for (const Range Each : Mirrored.missing(Clean))
          ByMirror.add(Each);
    } else if (S.Reads) {
      for (const Range Each : OnDevice.missing(S.hull()))
        (Each.size() > MostMirrored ? Direct : ByMirror).add(Each);
    }
  }
  if (!Direct.empty())
    for (const Range Each : ByMirror.within())
      Direct.remove(Each);
  upload(ByMirror, true);
  upload(Direct, false);

  for (const Section &S : Sections) {
    if (S.Home != Section::Own)
      continue;
    if (S.MayWrite)
      Dirty.add(S.hull());
    if (S.Overwrites && Overwritten.add(S.Bytes)) {
      Dirty.add(S.Bytes);
      OnDevice.add(S.Bytes);
    }
  }
}

void OwnData::download(Area &A, Range Bytes) {
  const std::vector<Range> Stale = Dirty.within(Bytes);
  if (Stale.empty())
    return;
  On.Work.settleHost(Bytes);
  const std::vector<Range> Sure = Overwritten.within(Bytes);
  std::vector<Range> Unsure;
  for (const Range Each : Stale)
    std::ranges::copy(Overwritten.missing(Each), std::back_inserter(Unsure));

  const Label What = {A.What.Name, From.Where};
  Point End = On.Work.move(From, {Copy::FromDevice, A.shift(), What}, Sure);
  HostBuffer Fetched;
  if (!Unsure.empty()) {
    Fetched = HostBuffer(Unsure.front().hull(Unsure.back()), What);
    for (const Range Each : Unsure)
      Fetched.expectFilling(Each);
    End = On.Work.move(
        From, {Copy::FromDevice, A.shift(), What, Fetched.shift()}, Unsure);
  }
  On.Work.wait(End);
  for (const Range Each : Unsure)
    storeChanges(bytesAt(Each.Low), A.Mirror.at(Each.Low), Fetched.at(Each.Low),
                 Each.size());
  if (A.Mirror.exists())
    for (const Range Each : Sure)
      Mirrored.remove(Each);
  Dirty.remove(Bytes);
  Overwritten.remove(Bytes);
}

void OwnData::forget(Range Bytes) {
  if (!OnDevice.overlaps(Bytes))
    return;
  On.Work.wait(LastUpload);
  for (IntervalSet *Each : {&OnDevice, &Mirrored, &Dirty, &Overwritten})
    Each->remove(Bytes);
}

void OwnData::useOnHost(Range Bytes, bool Writes) {
  On.Work.settleHost(Bytes);
  if (Dirty.overlaps(Bytes))
    for (auto At = firstAbove(Bytes.Low);
         At != Areas.end() && At->first < Bytes.High; ++At)
      download(At->second, Bytes.clip(At->second.Host));
  if (Writes)
    forget(Bytes);
}

Range OwnData::openWindow(Range Bytes, std::size_t Nearby, Range Bounds,
                          bool Writes) {
  const IntervalSet &Barred = Writes ? OnDevice : Dirty;
  if (Barred.overlaps(Bytes)) {
    const Range Array = areaAt(Bytes.Low).Host;
    useOnHost(Bytes.alignedTo(Nearby).clip(Array).hull(Bytes), Writes);
  }
  const Range Window = Barred.gapAround(Bytes.Low).clip(Bounds);
  On.Work.settleHost(Window);
  return Window;
}

void OwnData::discard(Range Bytes) {
  forget(Bytes);
  for (auto At = Areas.lower_bound(Bytes.Low);
       At != Areas.end() && Bytes.contains(At->second.Host);
       At = Areas.erase(At))
    release(At->second);
}

void OwnData::close() {
  for (auto &[Low, A] : Areas)
    download(A, A.Host);
  On.Work.wait(On.Work.endOf(From.Lane));
  for (const auto &[Low, A] : Areas)
    release(A);
  Areas.clear();
}

} // namespace acccc::runtime
