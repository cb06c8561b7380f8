#include "tasks/devices/Cache.h"

#include "devices/HostCall.h"
#include "profile/Messages.h"

namespace acccc::runtime::tasks {
namespace {

/// About what the pool takes for it.
std::size_t bytesFor(Range Host) {
  constexpr std::size_t Padding = 768;
  return Host.size() + Padding;
}

Range withSlack(const Span &S) {
  return {S.Hull.Low - std::min(S.Slack, S.Hull.Low), S.Hull.High + S.Slack};
}

} // namespace

/// What is left over serves the bodies' own allocations.
std::size_t Cache::budget() {
  constexpr std::size_t Hundred = 100;
  if (!Budget) {
    const std::size_t Free = On.Memory.freeBytes();
    Budget = Asked.MostMemory < Hundred ? Free / Hundred * Asked.MostMemory
                                        : std::min(Free, Asked.MostMemory);
  }
  return *Budget;
}

/// Of those that can hold the span, the one that has most of it; then the
/// largest, which is likely to serve the next task too.
BufferPointer Cache::find(const Span &S) {
  constexpr int Neighbours = 8;
  std::map<Buffer *, std::size_t> Valid;
  auto At = Buffers.upper_bound(S.Hull.Low);
  for (int Tried = 0; Tried < Neighbours && At != Buffers.begin(); ++Tried)
    Valid.try_emplace((--At)->second.get());
  for (const Item &Each : S.Items)
    for (const Patch *P : Data.directory().within(Each.Bytes))
      for (const Replica &R : P->Replicas)
        if (placeOf(R.In) == Home)
          Valid[R.In] += Each.Reads ? P->Bytes.size() : 0;
  std::erase_if(Valid, [&](const auto &Each) {
    return !Each.first->Host.contains(S.Hull);
  });
  const auto Best = std::ranges::max_element(Valid, {}, [](const auto &Each) {
    return std::tuple(Each.second, Each.first->Host.size(),
                      Each.first->LastUse);
  });
  return Best == Valid.end() ? nullptr : Best->first->shared_from_this();
}

/// Gives null if there is no memory.
BufferPointer Cache::allocate(Range Host, const Item &Named,
                              const acccc_task_site &For) {
  const bool IsDry = Asked.isDry();
  Block Memory;
  const Status Result =
      IsDry ? Status{.IsOutOfMemory =
                         HeldBytes + Host.size() > On.facts().MemoryBytes}
            : On.Memory.tryAllocate({.Bytes = Host.size(),
                                     .What = {Named.Name, placeOf(For)},
                                     .Like = Host.Low,
                                     .IsFrugal = true},
                                    runtime::Pool::NoQueue, Memory);
  if (Result.IsOutOfMemory)
    return nullptr;
  if (Result.failed())
    fail(describeTask(placeOf(For), labelOf(For)) + ": " + Result.Message);
  const BufferPointer New(new Buffer, [this, Memory, IsDry](Buffer *Old) {
    if (!IsDry)
      On.Memory.release(Memory, {});
    HeldBytes -= bytesFor(Old->Host);
    delete Old;
  });
  New->Home = Home;
  New->Host = Host;
  New->Shift = Memory.Used.Low - Host.Low;
  LiveBytes += bytesFor(Host);
  HeldBytes += bytesFor(Host);
  Buffers.emplace(Host.Low, New);
  return New;
}

void Cache::take(const BufferPointer &Chosen) {
  if (Chosen->Users++ == 0)
    UsedBytes += bytesFor(Chosen->Host);
  ByLastUse.erase(Chosen->LastUse);
  ByLastUse[Chosen->LastUse = ++Uses] = Chosen.get();
}

void Cache::drop(Buffer &Old) {
  LiveBytes -= bytesFor(Old.Host);
  ByLastUse.erase(Old.LastUse);
  auto At = Buffers.lower_bound(Old.Host.Low);
  while (At->second.get() != &Old)
    ++At;
  Buffers.erase(At);
}

bool Cache::evictOldest(const acccc_task_site &For) {
  const auto Oldest = std::ranges::find(
      ByLastUse, 0, [](const auto &Each) { return Each.second->Users; });
  if (Oldest == ByLastUse.end())
    return false;
  Data.vacate(*Oldest->second, For);
  drop(*Oldest->second);
  return true;
}

void Cache::release(std::span<const BufferPointer> Taken) {
  for (const BufferPointer &Each : Taken)
    if (Each && --Each->Users == 0) {
      UsedBytes -= bytesFor(Each->Host);
      if (Each->Patches.empty())
        drop(*Each);
    }
}

void Cache::sweep() {
  for (auto At = Buffers.begin(); At != Buffers.end();)
    if (Buffer &Each = *At++->second; Each.Users == 0 && Each.Patches.empty())
      drop(Each);
}

/// A frugal try starts from an empty cache, takes no slack, and may exceed the
/// budget.
Cache::Answer Cache::tryToReserve(std::span<const Span> Spans,
                                  const acccc_task_site &For, bool IsFrugal,
                                  std::vector<BufferPointer> &Out) {
  const auto RangeOf = [&](const Span &S) {
    return IsFrugal ? S.Hull : withSlack(S);
  };
  const bool IsAhead = UsedBytes != 0;
  std::size_t Needed = 0;
  for (const Span &S : Spans)
    if (Out.emplace_back(find(S)))
      take(Out.back());
    else
      Needed += bytesFor(RangeOf(S));
  // What is fetched ahead cannot be evicted, and a running body may need room.
  if (IsAhead && UsedBytes + Needed > budget() / 3 * 2)
    return Later;
  if (Needed == 0)
    return Granted;
  if (LiveBytes + Needed > budget())
    sweep();
  while (LiveBytes + Needed > budget() && evictOldest(For)) {
  }
  if (HeldBytes + Needed > budget() && !IsFrugal)
    return Later;
  const std::size_t Wanted = HeldBytes + Needed;
  for (std::size_t I = 0; I < Spans.size(); ++I) {
    if (Out[I])
      continue;
    Out[I] = allocate(RangeOf(Spans[I]), Spans[I].Items.front(), For);
    if (!Out[I]) {
      // Something else has taken the memory, or the pool wastes some.
      Budget = std::min(budget(), Wanted - 1);
      return Never;
    }
    take(Out[I]);
  }
  return Granted;
}

Cache::Answer Cache::reserve(std::span<const Span> Spans,
                             const acccc_task_site &For,
                             std::vector<BufferPointer> &Out) {
  const auto Try = [&](bool IsFrugal) {
    const Answer Result = tryToReserve(Spans, For, IsFrugal, Out);
    if (Result != Granted)
      release(std::exchange(Out, {}));
    return Result;
  };
  if (HeldBytes == 0)
    Budget.reset();
  Answer Result = Try(/*IsFrugal=*/false);
  // Each refusal lowers the budget, so the next try evicts.
  while (Result == Never)
    Result = Try(/*IsFrugal=*/false);
  if (Result == Granted)
    return Granted;
  if (!isSettled() || UsedBytes != 0)
    return Later;
  while (evictOldest(For)) {
  }
  return HeldBytes != 0 ? Later : Try(/*IsFrugal=*/true);
}

bool Cache::shrink(std::size_t Bytes) {
  static constexpr acccc_task_site Region = {"", "a region", 0, nullptr};
  const std::size_t Before = LiveBytes;
  const bool HasSpare =
      !isSettled() || On.Memory.freeBytes() > On.Target->freeBytes();
  while (Before - LiveBytes < Bytes && evictOldest(Region)) {
  }
  Budget = LiveBytes;

  return HasSpare || LiveBytes < Before;
}

std::string Cache::shortage(std::span<const Span> Spans) {
  std::size_t Needed = 0;
  for (const Span &S : Spans)
    Needed += S.Hull.size();
  const Span &Largest = *std::ranges::max_element(
      Spans, {}, [](const Span &S) { return S.Hull.size(); });
  return format("out of device memory: its copies need %zu bytes, %zu of them "
                "for '%s', and %zu of %zu are free",
                Needed, Largest.Hull.size(), Largest.Items.front().Name,
                On.Memory.freeBytes(), On.facts().MemoryBytes);
}

} // namespace acccc::runtime::tasks
