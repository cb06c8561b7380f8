#ifndef ACCCC_RUNTIME_TASKS_PRIORITIES_H
#define ACCCC_RUNTIME_TASKS_PRIORITIES_H

#include "tasks/Task.h"

#include <climits>
#include <mutex>
#include <queue>

namespace acccc::runtime::tasks {

/// The ready tasks whose priority is not zero; among equals, the first to come.
class Priorities {
public:
  static constexpr long None = LONG_MIN;

  void push(Task &Ready) {
    const std::lock_guard Guard(Lock);
    Heap.emplace(Ready.Priority, --Turn, &Ready);
    noteHighest();
  }

  /// Gives null if no task has a priority above this.
  Task *popAbove(long Priority) {
    if (highest() <= Priority)
      return nullptr;
    const std::lock_guard Guard(Lock);
    if (highest() <= Priority)
      return nullptr;
    Task *Best = std::get<Task *>(Heap.top());
    Heap.pop();
    noteHighest();
    return Best;
  }

  long highest() const { return Highest.load(); }

private:
  /// Sequentially consistent, for the same reason as Deque's Bottom.
  void noteHighest() {
    Highest.store(Heap.empty() ? None : std::get<int>(Heap.top()));
  }

  std::atomic<long> Highest = None;
  SpinLock Lock;
  long Turn = 0;
  std::priority_queue<std::tuple<int, long, Task *>> Heap;
};

} // namespace acccc::runtime::tasks

#endif
