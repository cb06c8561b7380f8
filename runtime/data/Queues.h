#ifndef ACCCC_RUNTIME_DATA_QUEUES_H
#define ACCCC_RUNTIME_DATA_QUEUES_H

#include "data/Intervals.h"
#include "profile/Profile.h"

#include <acccc/directives.h>

namespace acccc::runtime {

/// The end of the first Serial pieces of work on a queue.
struct Point {
  Queue Lane = acccc_sync;
  std::uint64_t Serial = 0;
  Event End = 0;
};

/// The latest of some points on each queue.
class Frontier {
public:
  void add(Point Later);
  void add(const Frontier &Other);
  std::vector<Point>::const_iterator begin() const { return Points.begin(); }
  std::vector<Point>::const_iterator end() const { return Points.end(); }

private:
  std::vector<Point> Points;
};

/// A variable, and where the user named it.
struct Label {
  const char *Name = "";
  Site Where;
};

/// Rows of the program's bytes, and where their copies on both sides lie: at
/// their addresses plus a shift.
struct Transfer {
  Copy::Direction Way;
  Address DeviceShift;
  Label What;
  Address HostShift = 0;
};

/// All work reaches a device through here. It is counted, its end is known, and
/// its errors stop the program.
class Queues {
public:
  Queues(Device &Target, Profile &Log) : Target(Target), Log(Log) {}

  /// The work goes to the origin's queue.
  Point copy(const Origin &From, const Copy &What);
  Point launch(const Origin &From, Launch What);
  /// Moves rising ranges, the regular ones by strided copies.
  Point move(const Origin &From, const Transfer &How,
             const std::vector<Range> &Parts);

  /// The program has this queue's stream, and may add work to it unseen.
  void share(Queue Lane);
  /// The end of all that is in its stream, or is in order with that.
  Point markEnd(Queue Lane);

  /// All that a queue has been given, or told to wait for.
  Frontier endOf(Queue Lane);
  Frontier endOfAll();
  void order(Queue Waiting, const Frontier &Awaited);
  void wait(Point Awaited);
  void wait(const Frontier &Awaited);
  /// Asks the device, without waiting.
  bool hasPassed(const Frontier &Awaited);
  /// Does not ask the device.
  bool isKnownPast(Point Awaited);

  /// The work so far on an asynchronous queue reads or writes this host memory.
  void noteHostAccess(Queue Lane, Range Bytes);
  /// Waits for such work on any queue.
  void settleHost(Range Bytes);

private:
  struct State {
    Point Last;
    std::uint64_t Passed = 0;
    /// What it was told to wait for since Last.
    Frontier Awaited;
    IntervalSet HostBytes;
    Point LastHostAccess;
  };

  template <class Work, class Function>
  Point submit(const Origin &From, const Work &What, Function Send);

  /// The caller has Lock.
  void catchUp(Queue Lane);

  Device &Target;
  Profile &Log;
  std::mutex Lock;
  std::map<Queue, State> States;
  /// The asynchronous queues whose work may use host memory.
  std::set<Queue> UsingHost;
  std::set<Queue> Shared;
};

} // namespace acccc::runtime

#endif
