#include "devices/cuda/Stopwatch.h"

#include "profile/record/Clock.h"

#include <utility>

namespace acccc::runtime::cuda {

EventHandle Stopwatch::record(StreamHandle On) {
  if (EventHandle New = nullptr;
      Idle.empty() && Cuda.EventCreate(&New, 0) == Result::Success)
    Idle.push_back(New);
  if (Idle.empty() || Cuda.EventRecord(Idle.back(), On) != Result::Success)
    return nullptr;
  EventHandle Used = Idle.back();
  Idle.pop_back();
  return Used;
}

void Stopwatch::setZero() {
  StreamHandle Empty = nullptr;
  if (!Cuda.EventElapsedTime ||
      Cuda.StreamCreate(&Empty, StreamApart) != Result::Success)
    return;
  Zero = record(Empty);
  if (Cuda.StreamSynchronize(Empty) != Result::Success)
    Zero = nullptr;
  ZeroTime = steadyNow();
}

EventHandle Stopwatch::mark(StreamHandle On) {
  const std::scoped_lock Guard(Lock);
  if (!std::exchange(HasStarted, true))
    setZero();
  return Zero ? record(On) : nullptr;
}

void Stopwatch::stop(StreamHandle On, EventHandle Start, const Timer &Timed) {
  constexpr std::size_t BetweenLooks = 256;
  std::unique_lock Guard(Lock);
  EventHandle End = record(On);
  if (!End)
    return Idle.push_back(Start);
  std::deque<Lap> &Laps = Running[On];
  Laps.push_back({Start, End, Timed});
  const bool IsDue = Laps.size() % BetweenLooks == 0;
  Guard.unlock();
  if (IsDue)
    collect();
}

void Stopwatch::collect() {
  constexpr double PerMillisecond = 1e6;
  const std::scoped_lock Guard(Lock);
  for (auto &[On, Laps] : Running)
    for (; !Laps.empty() && Cuda.EventQuery(Laps[0].End) == Result::Success;
         Laps.pop_front()) {
      auto &[Start, End, Timed] = Laps[0];
      float Since = 0;
      float Length = 0;
      if (Cuda.EventElapsedTime(&Since, Zero, Start) == Result::Success &&
          Cuda.EventElapsedTime(&Length, Start, End) == Result::Success) {
        const auto Began = ZeroTime + std::int64_t(Since * PerMillisecond);
        Timed(Began, Began + std::int64_t(Length * PerMillisecond));
      }
      Idle.insert(Idle.end(), {Start, End});
    }
}

} // namespace acccc::runtime::cuda
