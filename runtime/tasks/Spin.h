#ifndef ACCCC_RUNTIME_TASKS_SPIN_H
#define ACCCC_RUNTIME_TASKS_SPIN_H

#include <atomic>
#include <sched.h>

namespace acccc::runtime::tasks {

/// For waits that are short unless the other thread has lost its core.
class Backoff {
public:
  void pause() {
    constexpr int PausesBeforeYield = 64;
    if (++Pauses < PausesBeforeYield)
      __builtin_ia32_pause();
    else
      sched_yield();
  }

private:
  int Pauses = 0;
};

class SpinLock {
public:
  void lock() {
    Backoff Delay;
    while (IsHeld.exchange(true, std::memory_order_acquire))
      while (IsHeld.load(std::memory_order_relaxed))
        Delay.pause();
  }
  void unlock() { IsHeld.store(false, std::memory_order_release); }

private:
  std::atomic<bool> IsHeld = false;
};

} // namespace acccc::runtime::tasks

#endif
