#ifndef ACCCC_RUNTIME_PROFILE_RECORD_CLOCK_H
#define ACCCC_RUNTIME_PROFILE_RECORD_CLOCK_H

#include <cstdint>

namespace acccc::runtime {

using Ticks = std::int64_t;
using Nanoseconds = std::int64_t;

/// The steady clock, by which devices tell their times.
Nanoseconds steadyNow();

/// Gives the result of Work, and its times to Timed unless that is empty.
template <class Taker, class Function>
auto timed(const Taker &Timed, Function Work) {
  const Nanoseconds Start = Timed ? steadyNow() : 0;
  auto Result = Work();
  if (Timed)
    Timed(Start, steadyNow());
  return Result;
}

/// The clock of threads: the processor's counter if Linux itself trusts that,
/// since it takes half as long to read.
class TickClock {
public:
  TickClock();

  Ticks now() const {
    return UsesCounter ? Ticks(__builtin_ia32_rdtsc()) : steadyNow();
  }

  /// Finds the counter's rate, over the whole run. Gives the run's length.
  Nanoseconds calibrate();
  Nanoseconds lengthOf(Ticks Count) const {
    return Nanoseconds(double(Count) * Rate);
  }
  /// These two count from the start of the run.
  Nanoseconds timeOfTick(Ticks At) const { return lengthOf(At - Start.Count); }
  Nanoseconds timeOfSteady(Nanoseconds At) const { return At - Start.Time; }

private:
  struct Reading {
    Ticks Count;
    Nanoseconds Time;
  };
  Reading readBoth() const;

  const bool UsesCounter;
  const Reading Start;
  double Rate = 1;
};

} // namespace acccc::runtime

#endif
