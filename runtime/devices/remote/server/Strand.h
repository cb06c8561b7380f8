#ifndef ACCCC_RUNTIME_DEVICES_REMOTE_SERVER_STRAND_H
#define ACCCC_RUNTIME_DEVICES_REMOTE_SERVER_STRAND_H

#include <condition_variable>
#include <deque>
#include <functional>
#include <mutex>

namespace acccc::runtime::remote {

using Step = std::function<void()>;

/// As many threads as there are steps at once, since a step may wait for any
/// other. It is never destroyed.
class Crew {
public:
  void start(Step Work);

private:
  void serve();

  std::mutex Lock;
  std::condition_variable HasWork;
  std::deque<Step> Waiting;
  std::size_t Idle = 0;
};

/// Runs steps in order. It has a thread only while it has steps, since a
/// program may name thousands of queues.
class Strand {
public:
  explicit Strand(Crew &Threads) : Threads(Threads) {}

  void post(Step Next);
  bool isIdle();

private:
  void drain();

  Crew &Threads;
  std::mutex Lock;
  /// The first is running.
  std::deque<Step> Steps;
};

} // namespace acccc::runtime::remote

#endif
