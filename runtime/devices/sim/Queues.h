#ifndef ACCCC_RUNTIME_DEVICES_SIM_QUEUES_H
#define ACCCC_RUNTIME_DEVICES_SIM_QUEUES_H

#include "devices/sim/Turn.h"

#include <climits>
#include <deque>
#include <functional>
#include <map>

namespace acccc::runtime::sim {

/// CUDA's null stream: its work is in order with that of all other queues but
/// the non-blocking ones.
constexpr Queue NullStream = LONG_MIN / 2;
constexpr Queue FirstNonBlockingStream = NullStream + 1;
constexpr Queue FirstBlockingStream = NullStream + (1L << 40);

/// Work that runs as late as it may: when something waits for it. Callers hold
/// a turn, which pauses while they wait. Several queues may run at once.
class Queues {
public:
  /// What a mark is about.
  struct Range {
    DeviceAddress Start = 0;
    std::size_t Bytes = 0;
  };

  Event push(Queue Where, std::function<Status()> Body);
  /// It has no event, so it runs as soon as the work before it has.
  void pushMark(Queue Where, Range About, std::function<Status()> Body);
  void dropMarks(Range Within);
  void order(Queue Where, Event Awaited);

  /// The end of the work that has not run yet, or zero.
  Event lastPending(Queue Where) const;

  Status wait(Event Awaited);
  Status waitForAll();
  /// Work goes on only for a caller that keeps asking.
  bool hasPassed(Event Awaited);

private:
  struct Work {
    Event Done;
    std::function<Status()> Body;
    Event Awaited = 0;
    Range Marked;
  };
  struct Line {
    /// The first stays here while it runs.
    std::deque<Work> Pending;
    bool IsRunning = false;
    std::condition_variable Advanced;
    /// The first error stays, and later work is dropped.
    Status Error;
    Event Failed = 0;
  };

  Event append(Queue Where, Work Next);
  void orderWithNullStream(Queue Where);
  Line &lineOf(Event Of);
  void runUpTo(Line &Own, Event Last);
  void runFirst(Line &Own);

  /// An event is a serial number, and in its low bits the index of its line.
  static constexpr int LineBits = 20;
  std::deque<Line> Lines = std::deque<Line>(1);
  std::map<Queue, std::size_t> LineOfQueue;
  std::uint64_t Serial = 0;
  std::map<Event, unsigned> Polls;
};

} // namespace acccc::runtime::sim

#endif
