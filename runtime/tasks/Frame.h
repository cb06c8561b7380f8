#ifndef ACCCC_RUNTIME_TASKS_FRAME_H
#define ACCCC_RUNTIME_TASKS_FRAME_H

#include "tasks/Task.h"

#include <utility>

namespace acccc::runtime::tasks {

/// A private copy of the data of a reduction.
struct ReductionCopy {
  std::uintptr_t Start;
  std::uintptr_t Target;
  std::size_t Bytes;
  ReductionCopy *Next;
};

/// What only the thread that runs a body knows of it.
struct Frame {
  /// Null for a thread of the pool between tasks.
  Task *Self = nullptr;
  /// Added to Self->Unfinished, it gives the number of live children. Those
  /// that start and end under this frame thus need no atomic operation.
  long Unannounced = 0;
  /// How many children its directives have created; gates do not count.
  std::uint64_t Created = 0;
  /// Its value at the last `taskwait noflush`.
  std::uint64_t CreatedAtNoFlush = 0;
  ReductionCopy *Copies = nullptr;
  bool IsFinal = false;
  bool HasChildren = false;
  bool HasUrgentChild = false;
  bool HasReleased = false;

  long liveChildren() const {
    return Unannounced + Self->Unfinished.load(std::memory_order_acquire);
  }
};

/// What a body waits for: a flag if there is one, or else few enough children.
struct Goal {
  const std::atomic<bool> *Flag = nullptr;
  Frame *Parent = nullptr;
  long MostChildren = 0;
  /// Whether the thread runs other tasks meanwhile.
  bool Helps = true;
  /// If known, the tasks that the flag waits for.
  std::span<const Ref> Awaited;

  bool isReached() const {
    return Flag ? Flag->load(std::memory_order_acquire)
                : Parent->liveChildren() <= MostChildren;
  }

  /// From here on, the child that takes Unfinished to zero pokes the thread.
  void askToBePoked() const {
    if (!Flag && Parent->Unannounced != MostChildren)
      Parent->Self->Unfinished.fetch_add(
          std::exchange(Parent->Unannounced, MostChildren) - MostChildren,
          std::memory_order_acq_rel);
  }
};

} // namespace acccc::runtime::tasks

#endif
