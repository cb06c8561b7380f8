#include "data/Pool.h"

#include "profile/Messages.h"

#include <bit>

namespace acccc::runtime {
namespace {

constexpr std::size_t Alignment = 256;
/// Is never in use, so that an overrun does not land in the next block.
constexpr std::size_t Gap = Alignment;

std::size_t roundUp(std::size_t Bytes, std::size_t Step) {
  return (Bytes + Step - 1) / Step * Step;
}

/// From here on, waste matters more than the cost of asking the device.
constexpr std::size_t LargeBytes = 1 << 20;

/// How much larger than needed a block may be.
std::size_t wasteFor(std::size_t Bytes) {
  return std::max(Bytes / 32, std::min(Bytes, LargeBytes / 8));
}

/// Has few enough values that a block is likely to fit again.
std::size_t sizeClassOf(std::size_t Bytes) {
  return roundUp(Bytes,
                 std::max(Alignment, std::bit_floor(wasteFor(Bytes)) / 4));
}

std::size_t slotBytes(const Need &Wanted, std::size_t Slack) {
  return roundUp((Wanted.Like % Alignment) + Wanted.Bytes, Alignment) +
         (2 * Slack) + Gap;
}

} // namespace

/// Takes effect at once.
void Pool::mark(Range Part, bool IsInUse) {
  if (!Part.empty())
    Target.markInUse(Part.Low, Part.size(), IsInUse, NoQueue);
}

void Pool::makeFree(const Block &Freed) {
  mark(Freed.Used, false);
  --Chunks.at(Freed.Chunk).Taken;
  // It is the next to be taken, so that a region finds its data where it was.
  Free.emplace_hint(Free.lower_bound(Freed.Slot.size()), Freed.Slot.size(),
                    Freed);
}

/// Frees the blocks whose users are known to have passed.
void Pool::collect() {
  // Bounds the memory of a program that queues work faster than it runs.
  constexpr std::size_t MostBusy = 256;
  std::size_t Left = Busy.size();
  std::erase_if(Busy, [&](const Retiring &Each) {
    if (Left-- > MostBusy)
      Work.wait(Each.Users);
    for (const Point User : Each.Users)
      if (!Work.isKnownPast(User))
        return false;
    makeFree(Each.Freed);
    return true;
  });
}

/// Work on one queue cannot overtake, so it may take over a block at once.
bool Pool::takeRetiring(const Need &Wanted, Queue Lane, Block &Out) {
  const auto Found = std::ranges::find_if(Busy, [&](const Retiring &Each) {
    return Each.Freed.Used.size() == Wanted.Bytes &&
           (Each.Freed.Used.Low - Wanted.Like) % Alignment == 0 &&
           std::ranges::all_of(Each.Users,
                               [&](Point User) { return User.Lane == Lane; });
  });
  if (Found == Busy.end())
    return false;
  Out = Found->Freed;
  Out.Earlier = Found->Users;
  Busy.erase(Found);
  return true;
}

Status Pool::addChunk(std::size_t SlotBytes, std::size_t Slots) {
  DeviceAddress Start = 0;
  if (Status Result = Target.allocate(SlotBytes * Slots, Start);
      Result.failed())
    return Result;
  const Range Whole = {Start, Start + (SlotBytes * Slots)};
  mark(Whole, false);
  Chunks[Start] = {Whole.size()};
  for (Address Low = Start; Low < Whole.High; Low += SlotBytes)
    Free.emplace(SlotBytes,
                 Block{.Slot = {Low, Low + SlotBytes}, .Chunk = Start});
  return {};
}

Status Pool::takeSlot(std::size_t Bytes, bool IsFrugal, Block &Out) {

  auto Found = Free.lower_bound(Bytes);
  const std::size_t Waste = IsFrugal ? Bytes / 32 : wasteFor(Bytes);
  if (Found == Free.end() || Found->first > Bytes + Waste) {
    // Others may want the memory that lies idle in blocks of other sizes.
    if (Bytes >= LargeBytes && idleBytes() > Target.facts().MemoryBytes / 8)
      releaseIdle();
    const std::size_t ChunkBytes =
        std::min(64UL << 10, Target.facts().MemoryBytes / 64);
    const std::size_t Size = IsFrugal ? Bytes : sizeClassOf(Bytes);
    const std::size_t Slots = IsFrugal ? 1 : std::max(1UL, ChunkBytes / Size);
    if (Status Result = addChunk(Size, Slots); Result.failed())
      return Result;
    Found = Free.lower_bound(Bytes);
  }
  Out = Found->second;
  Free.erase(Found);
  ++Chunks.at(Out.Chunk).Taken;
  return {};
}

Status Pool::tryAllocate(const Need &Wanted, Queue Lane, Block &Out) {
  // Far above any device, and far below where sums of sizes wrap.
  constexpr std::size_t Impossible = 1UL << 56;
  if (Wanted.Bytes > Impossible)
    return {"out of device memory", true};
  const std::scoped_lock Guard(Lock);
  collect();
  if (takeRetiring(Wanted, Lane, Out))
    return {};
  std::size_t Slack = roundUp(Wanted.Slack, Alignment);
  Status Result = takeSlot(slotBytes(Wanted, Slack), Wanted.IsFrugal, Out);
  if (Result.IsOutOfMemory) {
    giveBack();
    Slack = 0;
    Result = takeSlot(slotBytes(Wanted, Slack), true, Out);
  }
  if (Result.failed())
    return Result;
  const Address Low = Out.Slot.Low + Slack + (Wanted.Like % Alignment);
  Out.Earlier = {};
  Out.Room = {Out.Slot.Low, Out.Slot.High - Gap};
  Out.Used = {Low, Low + Wanted.Bytes};
  mark(Out.Used, true);
  return {};
}

void Pool::reclaimFrom(std::function<bool(std::size_t)> Holder) {
  const std::scoped_lock Guard(Lock);
  Reclaim = std::move(Holder);
}

Block Pool::allocate(const Need &Wanted, Queue Lane) {
  const auto HasMadeRoom = [&] {
    std::unique_lock Guard(Lock);
    const std::function<bool(std::size_t)> Ask = Reclaim;
    Guard.unlock();
    return Ask && Ask(Wanted.Bytes);
  };
  Block Result;
  Status Outcome = tryAllocate(Wanted, Lane, Result);
  while (Outcome.IsOutOfMemory && HasMadeRoom())
    Outcome = tryAllocate(Wanted, Lane, Result);
  if (Outcome.IsOutOfMemory)
    fail(ErrorCode::OutOfMemory, Wanted.What.Where,
         format("out of device memory: '%s' needs %zu bytes, and %zu of %zu "
                "are free",
                Wanted.What.Name, Wanted.Bytes, Target.freeBytes(),
                Target.facts().MemoryBytes));
  if (Outcome.failed())
    fail(Wanted.What.Where,
         format("cannot allocate %zu bytes for '%s': %s", Wanted.Bytes,
                Wanted.What.Name, Outcome.Message.c_str()));
  return Result;
}

void Pool::extend(Block &Grown, Range Used) {
  mark({Used.Low, Grown.Used.Low}, true);
  mark({Grown.Used.High, Used.High}, true);
  Grown.Used = Used;
}

void Pool::release(const Block &Freed, Frontier Users) {
  Frontier Pending;
  Users.add(Freed.Earlier);
  for (const Point User : Users)
    if (!Work.isKnownPast(User))
      Pending.add(User);
  const std::scoped_lock Guard(Lock);
  if (Pending.begin() == Pending.end())
    makeFree(Freed);
  else
    Busy.push_back({Freed, Pending});
}

void Pool::giveBack() {
  for (const Retiring &Each : Busy)
    Work.wait(Each.Users);
  collect();
  releaseIdle();
}

void Pool::releaseIdle() {
  std::erase_if(Free, [&](const auto &Each) {
    return Chunks.at(Each.second.Chunk).Taken == 0;
  });
  std::erase_if(Chunks, [&](const auto &Each) {
    if (Each.second.Taken == 0)
      Target.release(Each.first);
    return Each.second.Taken == 0;
  });
}

void Pool::trim() {
  const std::scoped_lock Guard(Lock);
  giveBack();
}

std::size_t Pool::freeBytes() {
  const std::scoped_lock Guard(Lock);
  collect();
  return Target.freeBytes() + idleBytes();
}

std::size_t Pool::idleBytes() const {
  std::size_t Bytes = 0;
  for (const auto &[Start, Each] : Chunks)
    Bytes += Each.Taken == 0 ? Each.Bytes : 0;
  return Bytes;
}

} // namespace acccc::runtime
