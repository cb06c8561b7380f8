#include "profile/record/Clock.h"

#include <chrono>
#include <fstream>
#include <string>

namespace acccc::runtime {
namespace {

bool kernelUsesCounter() {
  std::string Source;
  std::ifstream(
      "/sys/devices/system/clocksource/clocksource0/current_clocksource") >>
      Source;
  return Source == "tsc";
}

} // namespace

Nanoseconds steadyNow() {
  return std::chrono::nanoseconds(
             std::chrono::steady_clock::now().time_since_epoch())
      .count();
}

TickClock::TickClock() : UsesCounter(kernelUsesCounter()), Start(readBoth()) {}

/// The quickest of a few tries was not interrupted.
TickClock::Reading TickClock::readBoth() const {
  constexpr int Tries = 4;
  Reading Best = {};
  Ticks Least = INT64_MAX;
  for (int Try = 0; Try < Tries; ++Try) {
    const Ticks Before = now();
    const Nanoseconds Time = steadyNow();
    if (const Ticks Taken = now() - Before; Taken < Least) {
      Least = Taken;
      Best = {UsesCounter ? Before + (Taken / 2) : Time, Time};
    }
  }
  return Best;
}

Nanoseconds TickClock::calibrate() {
  const Reading End = readBoth();
  if (End.Count > Start.Count)
    Rate = double(End.Time - Start.Time) / double(End.Count - Start.Count);
  return End.Time - Start.Time;
}

} // namespace acccc::runtime
