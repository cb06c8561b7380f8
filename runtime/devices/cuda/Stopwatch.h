#ifndef ACCCC_RUNTIME_DEVICES_CUDA_STOPWATCH_H
#define ACCCC_RUNTIME_DEVICES_CUDA_STOPWATCH_H

#include "devices/cuda/Driver.h"

#include <deque>
#include <map>
#include <mutex>

namespace acccc::runtime::cuda {

/// Times the work of one GPU by a pair of events around each piece, which are
/// read once it has ended. So no stream waits. Callers have the context. If the
/// driver refuses a call, the work goes untimed.
class Stopwatch {
public:
  explicit Stopwatch(const Driver &Cuda) : Cuda(Cuda) {}

  /// Gives the result of Enqueue. Timed may be empty.
  template <class Function>
  Result around(StreamHandle On, const Timer &Timed, Function Enqueue) {
    EventHandle Start = Timed ? mark(On) : nullptr;
    const Result Code = Enqueue();
    if (Start)
      stop(On, Start, Timed);
    return Code;
  }
  /// Calls the timers of the work that has ended.
  void collect();

private:
  struct Lap {
    EventHandle Start;
    EventHandle End;
    Timer Timed;
  };

  EventHandle mark(StreamHandle On);
  void stop(StreamHandle On, EventHandle Start, const Timer &Timed);
  // Callers hold the lock.
  EventHandle record(StreamHandle On);
  void setZero();

  const Driver &Cuda;
  std::mutex Lock;
  bool HasStarted = false;
  /// An event, and when it passed by the host's clock.
  EventHandle Zero = nullptr;
  std::int64_t ZeroTime = 0;
  std::vector<EventHandle> Idle;
  std::map<StreamHandle, std::deque<Lap>> Running;
};

} // namespace acccc::runtime::cuda

#endif
