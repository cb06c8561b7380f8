#ifndef ACCCC_RUNTIME_TASKS_POOL_H
#define ACCCC_RUNTIME_TASKS_POOL_H

#include "cores/Team.h"
#include "tasks/Blocks.h"
#include "tasks/Locks.h"
#include "tasks/Priorities.h"

namespace acccc::runtime::tasks {

class Coordinator;

/// The state of the process: the threads that run tasks, and what they share.
///
/// A thread with nothing to run first searches, and then sleeps. New work wakes
/// a sleeper only if nobody searches; the last to stop searching looks once
/// more, and wakes the next.
class Pool {
public:
  /// Is never destroyed, since its threads outlive the program's objects.
  static Pool &get();

  /// For a thread of the program's. The first call starts the pool's own.
  Worker &admit();
  void dismiss(Worker &Guest);

  /// For a thread of the pool, once it is done with libomp and hwloc.
  void noteStart();
  /// In a child process, which has none of the pool's threads.
  void forgetThreads();

  int size() const { return Size; }
  bool isOversubscribed() const { return IsOversubscribed; }

  /// Tries the thief's neighbours first.
  Task *steal(int Thief);
  bool hasWork() const;
  /// Whether all others sleep, with nothing to wake them.
  bool isAtRest(const Worker &Asker);

  /// Call after a task is queued.
  void announceWork() {
    if (Sleeping.load() > 0 && Searching.load() == 0)
      wakeOne();
  }
  bool anyoneSearches() const { return Searching.load() > 0; }
  void startSearch() { Searching.fetch_add(1); }
  void endSearch();
  /// For a thread that searches, as it does again afterwards.
  void sleep(Worker &Idle);

  /// Null until a task is to run on a device.
  std::atomic<Coordinator *> Devices = nullptr;
  /// Whether the program has such tasks.
  std::atomic<bool> ExpectsDevices = false;
  alignas(Apart) Priorities Urgent;
  alignas(Apart) BlockStore Blocks;
  Criticals Sections;
  ReductionLocks Reductions;

private:
  Pool();
  Worker &add();
  void startThreads();
  void wakeOne();
  std::span<Worker *const> members() const {
    return {Members.data(), Count.load()};
  }

  alignas(Apart) const int Size;
  const bool IsOversubscribed;
  /// Never moves. Slot 0 is the first guest's; then come the pool's threads.
  std::vector<Worker *> Members;
  std::atomic<std::size_t> Count = 0;
  std::mutex Admission;
  /// Threads of the pool that have yet to call noteStart.
  std::atomic<int> Starting = 0;
  std::vector<Worker *> Vacant;

  alignas(Apart) std::atomic<int> Searching = 0;
  alignas(Apart) std::atomic<int> Sleeping = 0;
  SpinLock SleepersLock;
  std::vector<Worker *> Sleepers;
};

} // namespace acccc::runtime::tasks

#endif
