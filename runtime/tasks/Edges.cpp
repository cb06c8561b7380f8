#include "tasks/Edges.h"

#include <algorithm>
#include <optional>
#include <set>

namespace acccc::runtime::tasks {
namespace {

/// Gives the state before, or nothing if the task has completed.
std::optional<std::uint64_t> lock(Ref Who) {
  std::atomic<std::uint64_t> &State = Who.Block->State;
  for (Backoff Delay;; Delay.pause()) {
    std::uint64_t Seen = State.load(std::memory_order_acquire);
    if (Ref::generationOf(Seen) != Who.Generation)
      return std::nullopt;
    if (!(Seen & Task::Locked) &&
        State.compare_exchange_weak(Seen, Seen | Task::Locked,
                                    std::memory_order_acquire))
      return Seen;
  }
}

void unlock(Task &T, std::uint64_t State) {
  T.State.store(State, std::memory_order_release);
}

/// Gives false if the last edge had the same successor, and took this one in.
bool addEdge(Task &From, Edge New) {
  if (From.EdgeCount > 0) {
    Edge &Last = From.EdgeCount > Task::NearEdges
                     ? From.FarEdges.back()
                     : From.Edges[From.EdgeCount - 1];
    if (&Last.successor() == &New.successor()) {
      Last = {New.successor(), Edge::Reasons(Last.reasons() | New.reasons())};
      return false;
    }
  }
  if (From.EdgeCount < Task::NearEdges) {
    From.Edges[From.EdgeCount++] = New;
  } else {
    From.EdgeCount = Task::NearEdges + 1;
    From.FarEdges.push_back(New);
  }
  return true;
}

/// Adds to Heirs those that hold, in place of the locked task T, what an edge
/// waits for. Gives false, and adds none, if T itself holds any of it.
bool findHeirs(Task &T, std::uint64_t State, Edge Waiting, Holders &Heirs) {
  if (!(State & (Task::HasHandedOn | Task::HasReleased)))
    return false;
  const Domain *Record = State & Task::HasHandedOn ? T.Children : T.Kept;
  if (!Record)
    return true;
  const std::size_t Before = Heirs.size();
  const std::span<const Access> All = Waiting.successor().Accesses.all();
  for (std::size_t I = 0; I < All.size(); ++I)
    if (Waiting.reasons() & Edge::reasonOf(I))
      Record->findLatest(All[I], Heirs);
  if (std::ranges::none_of(std::span(Heirs).subspan(Before),
                           [&](const Holder &H) { return H.Who.Block == &T; }))
    return true;
  Heirs.resize(Before);
  return false;
}

/// Unlocks T in its new state, and links its successors anew.
std::vector<Task *> relink(Task &T, std::uint64_t State) {
  std::vector<Edge> Old;
  takeEdges(T, [&](Edge Each) { Old.push_back(Each); });
  unlock(T, State);
  std::vector<Task *> Ready;
  for (const Edge Each : Old) {
    Linker Links = Linker::inPlaceOf(Each);
    Links.follow(Ref::to(T), Each.reasons());
    if (Links.finish())
      Ready.push_back(&Each.successor());
  }
  return Ready;
}

} // namespace

void Linker::linkRecent() {
  for (const auto &[From, Generation, Why] :
       std::span(Recent).first(std::exchange(Noted, 0))) {
    const std::optional<std::uint64_t> State = lock({From, Generation});
    if (!State)
      continue;
    const bool HoldsAll = !(*State & (Task::HasHandedOn | Task::HasReleased));
    if (HoldsAll)
      Count += addEdge(*From, {Successor, Why});
    unlock(*From, *State);
    if (!HoldsAll)
      followHeirs({From, Generation}, Why);
  }
}

/// Heirs can have heirs to any depth, and many ways lead to each.
[[gnu::noinline]] void Linker::followHeirs(Ref Predecessor, Edge::Reasons Why) {
  const Edge New(Successor, Why);
  std::set<std::pair<const Task *, std::uint64_t>> Seen;
  for (Holders Heirs = {{Predecessor, 0, 0}}; !Heirs.empty();) {
    const Ref Next = Heirs.back().Who;
    Heirs.pop_back();
    if (!Seen.emplace(Next.Block, Next.Generation).second)
      continue;
    if (const std::optional<std::uint64_t> State = lock(Next)) {
      if (!findHeirs(*Next.Block, *State, New, Heirs))
        Count += addEdge(*Next.Block, New);
      unlock(*Next.Block, *State);
    }
  }
}

void prefetchSuccessors(Task &T) {
  const std::uint64_t State = *lock(Ref::to(T));
  for (const Edge Each : std::span(T.Edges).first(
           std::min<std::size_t>(T.EdgeCount, Task::NearEdges))) {
    const Task &Later = Each.successor();
    __builtin_prefetch(&Later, 1);
    __builtin_prefetch(Later.Closure.data());
    __builtin_prefetch(&Later.Closure[LineBytes]);
  }
  unlock(T, State);
}

[[gnu::noinline]] std::vector<Task *> handOn(Task &T) {
  return relink(T, *lock(Ref::to(T)) | Task::HasHandedOn);
}

std::vector<Task *> release(Task &T, std::span<const Access> Given) {
  const Ref Self = Ref::to(T);
  const std::uint64_t State = *lock(Self);
  if (!T.Kept) {
    T.Kept = new Domain;
    for (const Access &Each : T.Accesses.all())
      Each.forEachRow(
          [&](auto Low, auto High) { T.Kept->addHolder({Self, Low, High}); });
  }
  for (const Access &Each : Given) {
    Holders Heirs;
    if (T.Children)
      T.Children->findLatest(Each, Heirs);
    T.Kept->forget(Each);
    for (const Holder &Heir : Heirs)
      T.Kept->addHolder(Heir);
  }
  return relink(T, State | Task::HasReleased);
}

} // namespace acccc::runtime::tasks
