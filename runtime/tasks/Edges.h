#ifndef ACCCC_RUNTIME_TASKS_EDGES_H
#define ACCCC_RUNTIME_TASKS_EDGES_H

#include "tasks/Domain.h"

namespace acccc::runtime::tasks {

/// Makes one task wait for others. Until `finish`, nobody can find it ready.
class Linker {
public:
  /// For a task that no other thread knows yet.
  static Linker forNew(Task &Successor) {
    Successor.Traits |= IsLinked;
    Successor.Blockers.store(Bias, std::memory_order_relaxed);
    return {Successor, /*IsShared=*/false};
  }
  /// To put other edges in place of one that the caller has taken off a task.
  static Linker inPlaceOf(Edge Old) {
    Old.successor().Blockers.fetch_add(Bias - 1, std::memory_order_relaxed);
    return {Old.successor(), /*IsShared=*/true};
  }

  /// The successor follows whoever now holds, for Predecessor, the bytes of
  /// these accesses: that task, or its descendants once it has handed them on.
  void follow(Ref Predecessor, Edge::Reasons Why) {
    // Several accesses often lead to one task, which is then locked only once.
    for (std::size_t I = 0; I < Noted; ++I)
      if (Recent[I].Block == Predecessor.Block &&
          Recent[I].Generation == Predecessor.Generation) {
        Recent[I].Why |= Why;
        return;
      }
    if (!Predecessor.isLive())
      return;
    if (Noted == Recent.size())
      linkRecent();
    Recent[Noted++] = {Predecessor.Block, Predecessor.Generation, Why};
  }

  /// Gives whether the successor is ready.
  bool finish() {
    if (Noted != 0)
      linkRecent();
    if (Count == 0 && !IsShared)
      return true;
    return Successor.Blockers.fetch_sub(
               Bias - Count, std::memory_order_acq_rel) == Bias - Count;
  }

private:
  static constexpr long Bias = 1L << 40;

  Linker(Task &Successor, bool IsShared)
      : Successor(Successor), IsShared(IsShared) {}
  void linkRecent();
  void followHeirs(Ref Predecessor, Edge::Reasons Why);

  struct Note {
    Task *Block;
    std::uint64_t Generation;
    Edge::Reasons Why;
  };

  Task &Successor;
  bool IsShared;
  long Count = 0;
  std::size_t Noted = 0;
  std::array<Note, 6> Recent;
};

/// Ends T's generation, after which no edge is added to it.
inline void close(Task &T) {
  for (Backoff Delay;; Delay.pause()) {
    std::uint64_t Seen =
        T.State.load(std::memory_order_relaxed) & ~Task::Locked;
    // Acquires the edges, and releases the task's results.
    if (T.State.compare_exchange_weak(
            Seen, (Ref::generationOf(Seen) + 1) * Task::OneGeneration,
            std::memory_order_acq_rel))
      return;
  }
}

/// Takes off the edges of a task that is closed or locked, oldest first.
template <class Visitor> void takeEdges(Task &T, Visitor Visit) {
  const std::size_t Count = std::exchange(T.EdgeCount, 0);
  const auto Near = std::span(T.Edges).first(std::min(Count, Task::NearEdges));
  for (const Edge Each : Near)
    __builtin_prefetch(&Each.successor(), 1);
  for (const Edge Each : Near)
    Visit(Each);
  if (Count <= Task::NearEdges)
    return;
  for (const Edge Each : T.FarEdges)
    Visit(Each);
  T.FarEdges.clear();
  if (constexpr std::size_t MostKept = 16; T.FarEdges.capacity() > MostKept)
    T.FarEdges.shrink_to_fit();
}

/// Takes one blocker from the edge's task, and gives whether it was the last.
inline bool unblock(Edge Done) {
  return Done.successor().Blockers.fetch_sub(1, std::memory_order_acq_rel) == 1;
}

/// Another core wrote them, and they can travel while T runs.
void prefetchSuccessors(Task &T);

/// T's body has ended, and its children keep what they access. Gives the tasks
/// that this makes ready.
std::vector<Task *> handOn(Task &T);
/// The same for some bytes of a task that is still running.
std::vector<Task *> release(Task &T, std::span<const Access> Given);

} // namespace acccc::runtime::tasks

#endif
