#ifndef ACCCC_RUNTIME_DEVICES_SIM_TURN_H
#define ACCCC_RUNTIME_DEVICES_SIM_TURN_H

#include "devices/sim/Memory.h"

#include <condition_variable>
#include <mutex>

namespace acccc::runtime::sim {

/// Guards the records of all simulated devices. Nobody holds it for long.
std::mutex &recordLock();

/// Whoever uses a device holds one. Work runs on the thread that waits for it.
class Turn {
  std::lock_guard<std::mutex> Held{recordLock()};
  DeviceSide Rights;
};

/// Within a turn, lets others have theirs while work moves bytes or computes.
class Pause {
public:
  Pause() { recordLock().unlock(); }
  ~Pause() { recordLock().lock(); }
  Pause(const Pause &) = delete;
  Pause &operator=(const Pause &) = delete;
};

/// Gives up the turn until Bell is rung.
inline void sleepOn(std::condition_variable &Bell) {
  std::unique_lock Held(recordLock(), std::adopt_lock);
  Bell.wait(Held);
  Held.release();
}

/// Serves its callers in the order of their coming. They hold a turn.
class FairLock {
public:
  void lock() {
    for (const std::uint64_t Ticket = Issued++; Ticket != Served;)
      sleepOn(Moved);
  }
  void unlock() {
    ++Served;
    Moved.notify_all();
  }

private:
  std::uint64_t Issued = 0;
  std::uint64_t Served = 0;
  std::condition_variable Moved;
};

} // namespace acccc::runtime::sim

#endif
