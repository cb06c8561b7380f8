#ifndef ACCCC_RUNTIME_PROFILE_RECORD_THREADLOG_H
#define ACCCC_RUNTIME_PROFILE_RECORD_THREADLOG_H

#include "devices/Device.h"
#include "profile/record/Timeline.h"

namespace acccc::runtime {

class Activity;
class Recorder;

/// A site, in strings that last only for a call.
struct SiteName {
  SiteKind Kind;
  Site Where;
  const char *Label = "";
  DeviceId On = {};
};

/// One thread changes it, with plain instructions. Any other may read it.
template <class Number> class Figure {
public:
  operator Number() const { return Value.load(std::memory_order_relaxed); }
  void set(Number New) { Value.store(New, std::memory_order_relaxed); }
  void operator+=(Number More) { set(*this + More); }

private:
  std::atomic<Number> Value = 0;
};

/// One thread's share of a site's figures.
struct Tally {
  const SiteKey &Key;
  const std::string Function;
  const std::uint32_t Site;
  Tally *const NextInBucket;
  const Tally *const Older;

  Figure<std::int64_t> Calls = {};
  Figure<Ticks> Time = {};
  /// Zero unless its clock runs.
  Figure<Ticks> Since = {};
  int Depth = 0;
  Figure<double> Iterations = {};
  Figure<double> Operations = {};
  Figure<double> Bytes = {};
  Figure<std::int64_t> GuardFailures = {};
  Figure<std::int64_t> Declined = {};

  /// These nest, so that a recursion's time counts once.
  void startClock(Ticks Now) {
    if (Depth++ == 0)
      Since.set(Now);
  }
  void stopClock(Ticks Now) {
    if (--Depth != 0)
      return;
    Time += Now - Since;
    Since.set(0);
  }
  void add(const WorkDone &More) {
    Iterations += More.Iterations;
    Operations += More.Operations;
    Bytes += More.Bytes;
  }
};

/// All that one thread records. It takes a lock only when it meets a new site.
/// When the thread ends, a later one takes the log over.
class alignas(128) ThreadLog {
public:
  ThreadLog(Recorder &Home, bool IsMain);

  /// For a thread of a program that is recording.
  static ThreadLog &own();
  /// Null if this thread has none.
  static ThreadLog *&ownIfAny();

  Tally &tallyOf(const SiteName &Name);
  /// Leads to all the others. Any thread may call it.
  const Tally *newestTally() const { return Newest; }

  Recorder &Home;
  const TickClock &Clock;
  const bool IsMain;
  /// In ticks.
  Timeline Spans;
  /// The innermost.
  Activity *Current = nullptr;
  WorkDone OfNextKernel;

private:
  std::array<Tally *, 256> Buckets = {};
  std::atomic<Tally *> Newest = nullptr;
};

} // namespace acccc::runtime

#endif
