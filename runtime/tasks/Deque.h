#ifndef ACCCC_RUNTIME_TASKS_DEQUE_H
#define ACCCC_RUNTIME_TASKS_DEQUE_H

#include "cores/Team.h"
#include "tasks/Task.h"

#include <memory>

namespace acccc::runtime::tasks {

/// The deque of Chase and Lev, "Dynamic Circular Work-Stealing Deque". Only its
/// owner calls push and pop; any thread may call the rest.
///
/// Top and Bottom are sequentially consistent, since pop writes one and then
/// reads the other while steal does the reverse. The same order publishes a
/// slot, and lets a pusher see a thread that has just gone to sleep.
class Deque {
public:
  Deque() { Current = Rings.emplace_back(std::make_unique<Ring>(256)).get(); }

  void push(Task &New) {
    const long End = Bottom.load(std::memory_order_relaxed);
    Ring *Slots = Current.load(std::memory_order_relaxed);
    if (End - KnownTop >= Slots->size())
      Slots = makeRoom(*Slots, End);
    Slots->at(End).store(&New, std::memory_order_relaxed);
    Bottom.store(End + 1);
  }

  /// Takes the newest task, or gives null.
  Task *pop() {
    const long Last = Bottom.load(std::memory_order_relaxed) - 1;
    // Top only grows, so an old value is enough to see that nothing is left.
    if (Last < KnownTop)
      return nullptr;
    Bottom.store(Last);
    KnownTop = Top.load();
    Task *Found = Current.load(std::memory_order_relaxed)
                      ->at(Last)
                      .load(std::memory_order_relaxed);
    if (KnownTop < Last)
      return Found;
    const bool IsWon =
        KnownTop == Last && Top.compare_exchange_strong(KnownTop, Last + 1);
    KnownTop = Last + 1;
    Bottom.store(Last + 1);
    return IsWon ? Found : nullptr;
  }

  /// Takes the oldest task; gives null if there is none or another thread won.
  Task *steal() {
    long First = Top.load();
    if (First >= Bottom.load())
      return nullptr;
    Task *Found = Current.load(std::memory_order_acquire)
                      ->at(First)
                      .load(std::memory_order_relaxed);
    __builtin_prefetch(Found, 1);
    return Top.compare_exchange_strong(First, First + 1) ? Found : nullptr;
  }

  bool empty() const { return Top.load() >= Bottom.load(); }

private:
  struct Ring {
    explicit Ring(long Size) : Slots(Size) {}
    long size() const { return std::ssize(Slots); }
    std::atomic<Task *> &at(long Index) { return Slots[Index & (size() - 1)]; }

    std::vector<std::atomic<Task *>> Slots;
  };

  [[gnu::noinline]] Ring *makeRoom(Ring &Old, long End) {
    KnownTop = Top.load();
    if (End - KnownTop < Old.size() / 2)
      return &Old;
    Ring &New = *Rings.emplace_back(std::make_unique<Ring>(2 * Old.size()));
    for (long I = KnownTop; I < End; ++I)
      New.at(I).store(Old.at(I).load(std::memory_order_relaxed),
                      std::memory_order_relaxed);
    Current.store(&New, std::memory_order_release);
    return &New;
  }

  alignas(Apart) std::atomic<long> Top = 0;
  std::atomic<long> Bottom = 0;
  std::atomic<Ring *> Current;
  alignas(Apart) long KnownTop = 0;
  /// A thief may still be reading an old one.
  std::vector<std::unique_ptr<Ring>> Rings;
};

} // namespace acccc::runtime::tasks

#endif
