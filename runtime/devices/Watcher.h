#ifndef ACCCC_RUNTIME_DEVICES_WATCHER_H
#define ACCCC_RUNTIME_DEVICES_WATCHER_H

#include "devices/Device.h"

#include <map>
#include <mutex>

namespace acccc::runtime {

/// What Device::whenDone needs: for each queue a thread that waits for its
/// work. A thread starts on first use and sleeps while there is nothing to wait
/// for. Nothing joins it, so it does not hold up the end of the process.
class Watchers {
public:
  Watchers() = default;
  Watchers(const Watchers &) = delete;
  Watchers &operator=(const Watchers &) = delete;
  ~Watchers();

  /// Gives Done the result of Wait. The calls for one queue come in order.
  void watch(Queue Where, std::function<Status()> Wait, Completion Done);

private:
  struct Watcher;

  std::mutex Lock;
  std::map<Queue, std::shared_ptr<Watcher>> OfQueue;
};

} // namespace acccc::runtime

#endif
