#ifndef ACCCC_RUNTIME_TASKS_LOCKS_H
#define ACCCC_RUNTIME_TASKS_LOCKS_H

#include "tasks/Task.h"

#include <map>
#include <mutex>
#include <string>

namespace acccc::runtime::tasks {

/// The lock of the `critical` sections of one name. It cannot be a mutex: its
/// holder may be waiting for children, on another stack of the same thread.
class Critical {
public:
  /// Gives false if the caller is already inside.
  bool enter(Worker &Me);
  void leave(Worker &Me);

private:
  struct Waiter {
    Worker *Thread;
    std::atomic<bool> MayTry = false;
  };

  bool tryEnter(const void *Fiber);

  /// The fiber that is inside.
  std::atomic<const void *> Owner = nullptr;
  std::atomic<bool> HasWaiters = false;
  SpinLock WaitersLock;
  std::vector<Waiter *> Waiters;
};

class Criticals {
public:
  Critical &named(const char *Name) {
    const std::lock_guard Guard(Lock);
    AreUsed.store(true);
    return ByName[Name];
  }
  bool areUsed() const { return AreUsed.load(); }

private:
  std::atomic<bool> AreUsed = false;
  std::mutex Lock;
  std::map<std::string, Critical> ByName;
};

/// Guards data while a task adds its copy to it. Each cache line has one of a
/// few locks, so ranges that overlap share one, and most others do not.
class ReductionLocks {
public:
  void lock(std::uintptr_t Start, std::size_t Bytes);
  void unlock(std::uintptr_t Start, std::size_t Bytes);

private:
  struct alignas(LineBytes) Stripe : SpinLock {};
  std::array<Stripe, 64> Stripes;
};

} // namespace acccc::runtime::tasks

#endif
