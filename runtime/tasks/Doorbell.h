#ifndef ACCCC_RUNTIME_TASKS_DOORBELL_H
#define ACCCC_RUNTIME_TASKS_DOORBELL_H

#include <atomic>
#include <ctime>
#include <linux/futex.h>
#include <sys/syscall.h>
#include <unistd.h>

namespace acccc::runtime::tasks {

/// Tells one thread to look at its state again. A ring lasts until it is heard.
class Doorbell {
public:
  void ring() {
    if (State.exchange(Rung, std::memory_order_acq_rel) == Asleep)
      syscall(SYS_futex, &State, FUTEX_WAKE_PRIVATE, 1);
  }

  bool isAsleep() const { return State.load() == Asleep; }

  /// The rest is for the owner. This says whether it has rung, and resets it.
  bool hear() {
    return State.load(std::memory_order_relaxed) == Rung &&
           State.exchange(Quiet, std::memory_order_acq_rel) == Rung;
  }

  /// Returns once it has rung, or sooner.
  void sleep(const timespec *Longest = nullptr) {
    int Expected = Quiet;
    if (!State.compare_exchange_strong(Expected, Asleep))
      return;
    syscall(SYS_futex, &State, FUTEX_WAIT_PRIVATE, Asleep, Longest);
    Expected = Asleep;
    State.compare_exchange_strong(Expected, Quiet);
  }

private:
  enum : int { Quiet, Rung, Asleep };
  std::atomic<int> State = Quiet;
};

} // namespace acccc::runtime::tasks

#endif
