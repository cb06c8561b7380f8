#include "data/Region.h"

#include "compare/Comparison.h"
#include "compare/Ledger.h"
#include "data/Managed.h"
#include "data/Placement.h"
#include "profile/Messages.h"
#include "profile/record/DeviceWork.h"

namespace acccc::runtime {

RegionRun::RegionRun(Context &On, const acccc_module &Module, const Site &Where,
                     Queue Lane)
    : On(On), Module(Module), From(On.origin(Origin::Compute, Where, Lane)),
      Own(On, From), Cache(On, From) {
  On.Log.enter(From);
  if (isRecording())
    recordRegion(From);
  if (compare::followsCopies() && !compare::Comparison::open())
    compare::forgetHeld(On);
}

RegionRun::~RegionRun() {
  Cache.close();
  if (From.Lane == acccc_sync || !Own.empty())
    Own.close();
  if (Borrowed) {
    Borrowed->releaseScratch();
    On.returnWorkspace(From.Lane, std::move(Borrowed));
  }
  On.Log.leave(From);
}

Workspace &RegionRun::workspace() {
  if (!Borrowed)
    Borrowed = On.borrowWorkspace(From.Lane);
  return *Borrowed;
}

void RegionRun::openLaunch() {
  Sections.clear();
  if (Borrowed)
    Borrowed->releaseScratch();
}

void RegionRun::useHeld(Address Base, bool MayWrite) {
  const Range Block = heapBlockAt(Base);
  use({.Base = Base,
       .Bytes = Rows::of(Block),
       .What = {"(a pointer with no bounds)", From.Where},
       .Reads = true,
       .MayWrite = MayWrite,
       .IsAllHeld = Block.empty()});
}

bool RegionRun::place() {
  if (const Section *Homeless = findHomes(Sections, On, Own)) {
    On.Log.notifyFallback(From, Homeless->What.Where, Homeless->What.Name);
    IsFallbackNoted = true;
    Sections.clear();
    return false;
  }
  Own.place(Sections);
  return true;
}

void RegionRun::noteFallback(const char *File, int Line) {
  if (isRecording())
    acccc_count_failure();
  if (!std::exchange(IsFallbackNoted, false))
    On.Log.notifyFallback(From, {File, From.Where.Function, Line}, nullptr);
}

Address RegionRun::onDevice(Address Base) const {
  const auto Found = std::ranges::find(Sections, Base, &Section::Base);
  return !Base || Found == Sections.end() ? Base : Base + Found->Shift;
}

DeviceAddress RegionRun::spanTable() {
  return workspace().table(From, spanTableOf(Sections));
}

DeviceAddress RegionRun::launchMemory(std::size_t Bytes) {
  return workspace().scratch(From, std::max(Bytes, 1UL));
}

DeviceAddress RegionRun::ticket() { return workspace().ticket(From); }

std::size_t RegionRun::scratchBudget(std::size_t Wanted) {
  const std::size_t All = On.facts().MemoryBytes;
  // Asking the device costs more than a small launch.
  return Wanted <= All / 256 ? Wanted
                             : std::min(All / 8, On.Memory.freeBytes() / 2);
}

long RegionRun::shape(std::array<long, 3> Blocks,
                      std::array<unsigned, 3> Threads, bool IsCompact,
                      std::size_t ScratchBytes) {
  constexpr std::array<long, 3> Limits = {INT_MAX, 65535, 65535};
  Block = Threads;
  const std::size_t PerBlock =
      std::max(1UL, 1UL * Threads[0] * Threads[1] * Threads[2]);
  std::size_t Most = LONG_MAX;
  if (IsCompact || ScratchBytes > 0)
    Most = On.facts().ResidentThreads / PerBlock;
  if (ScratchBytes > 0) {
    const std::size_t Resident = Most * PerBlock;
    const std::size_t Wanted =
        std::min(ScratchBytes, On.facts().MemoryBytes) * Resident;
    Most = std::min(Most, scratchBudget(Wanted) / PerBlock / ScratchBytes);
  }
  long Total = 1;
  for (std::size_t Axis = 0; Axis < Grid.size(); ++Axis) {
    Grid[Axis] = unsigned(std::max(
        1L, std::min({Blocks[Axis], Limits[Axis], long(Most) / Total})));
    Total *= Grid[Axis];
  }
  return Total;
}

void RegionRun::prepareHeld(const Section &S) {
  Held &Kept = *S.Kept;
  On.Work.order(From.Lane, Kept.awaitedBy(From.Lane));
  if (!S.MayWrite || Kept.Defined.contains(S.hull()))
    return;
  // What the kernel leaves unwritten will be copied out with the rest.
  On.Work.settleHost(S.hull());
  const std::vector<Range> Parts = Kept.Defined.missing(S.hull());
  On.Work.wait(compare::follow(On, Kept, Copy::ToDevice, Parts, [&] {
    return On.Work.move(
        From, {Copy::ToDevice, Kept.shift(), {Kept.What.Name, S.What.Where}},
        Parts);
  }));
  Kept.Defined.add(S.hull());
}

void RegionRun::launch(const char *Kernel, std::span<const std::byte> Arguments,
                       const Site &Where) {
  // Only now, since host code may have run since the sections were placed.
  endSingleAccesses();
  Own.prepareLaunch(Sections);
  std::unique_lock Guard(On.TableLock);
  for (const Section &S : Sections) {
    if (S.Kept)
      prepareHeld(S);
    if (S.Home == Section::Foreign && From.Lane == acccc_sync)
      On.Work.order(From.Lane, On.Work.endOfAll());
    if (S.Home != Section::Own && (S.MayWrite || S.Overwrites))
      Cache.invalidate(S.hull());
  }
  Guard.unlock();
  const Point End =
      On.Work.launch(From, {.Module = &Module,
                            .Kernel = Kernel,
                            .Grid = Grid,
                            .Block = Block,
                            .Arguments = {Arguments.begin(), Arguments.end()},
                            .Where = Where});
  Guard.lock();
  for (const Section &S : Sections) {
    if (S.Kept)
      S.Kept->Users.add(End);
    if (S.Kept && (S.MayWrite || S.Overwrites))
      S.Kept->noteWrite(S.hull(), &Cache);
    if (S.Kept && S.Overwrites)
      S.Kept->Defined.add(S.Bytes);
  }
}

void RegionRun::readResult(Address To, DeviceAddress Source,
                           std::size_t Bytes) {
  if (Bytes > 0)
    On.Work.wait(On.Work.copy(From, {.Way = Copy::FromDevice,
                                     .To = To,
                                     .From = Source,
                                     .RowBytes = Bytes,
                                     .Name = "(results)",
                                     .Where = From.Where}));
}

void RegionRun::endSingleAccesses() {
  if (std::exchange(Misses, 0) == 0)
    return;
  Cache.writeBack();
  for (Windows &Each : *Recent)
    Each.closeAll();
}

void *RegionRun::accessAnew(Range Bytes, bool Writes) {
  // A pivot should move few bytes, and a long loop should wait few times.
  constexpr unsigned MostDoublings = 14;
  const std::size_t Nearby = 64UL << Misses;
  Misses = std::min(Misses + 1, MostDoublings);
  if (!Recent)
    Recent = std::make_unique<std::array<Windows, 2>>();

  Window Open;
  std::unique_lock Guard(On.TableLock);
  const HeldPointer Kept = On.Table.firstIn(Bytes);
  if (Kept && !Kept->Host.contains(Bytes))
    failPartlyHeld({Kept->What.Name, From.Where}, Bytes, *Kept);
  if (Kept || On.Target->owns(Bytes.Low)) {
    Open = Cache.open(Kept, Bytes, Nearby, Writes);
  } else {
    // The next page may be the device's.
    const Range Bounds =
        On.Table.gapAround(Bytes.Low).clip(Bytes.alignedTo(Windows::PageBytes));
    Guard.unlock();
    Open.Bytes = Own.openWindow(Bytes, Nearby, Bounds, Writes);
  }
  (*Recent)[Writes].add(Bytes, Open);
  return Open.use(Bytes);
}

bool RegionRun::useOnHost(Range Bytes, bool Writes) {
  if (Bytes.empty())
    return true;
  std::unique_lock Guard(On.TableLock);
  if (On.Table.firstIn(Bytes) || On.Target->owns(Bytes.Low) ||
      On.Target->owns(Bytes.High - 1))
    return false;
  Guard.unlock();
  Own.useOnHost(Bytes, Writes);
  return true;
}

bool RegionRun::useAllOnHost(bool Writes) {
  // The code that follows may run directives and regions of its own.
  endSingleAccesses();
  Cache.invalidate(Range::everything());
  Own.useOnHost(Range::everything(), Writes);
  return !On.holdsMemory();
}

void RegionRun::discard(Range Bytes) { Own.discard(Bytes); }

} // namespace acccc::runtime
