#ifndef ACCCC_RUNTIME_COMPARE_ITERATIONS_H
#define ACCCC_RUNTIME_COMPARE_ITERATIONS_H

#include "compare/Element.h"
#include "profile/Messages.h"

#include <bit>

namespace acccc::runtime::compare {

/// When memory was touched; 0 for never. It grows with each iteration of any
/// asserted loop, so that one stamp serves all the loops of a nest.
using Stamp = std::uint32_t;

/// The asserted loops that are running, by their level.
class Iterations {
public:
  static constexpr int None = -1;

  Stamp now() const { return Now; }
  /// No stamp is left, and no two iterations are told apart any more.
  bool isExhausted() const { return Now == UINT32_MAX; }
  /// For when no loop runs, and all stamps have been cleared.
  void restart() { Now = 0; }

  void startLoop(int Level, const char *Counter, const Site &Where) {
    Loop &L = Loops[Level];
    L.Counter = Counter;
    L.Where = Where;
    L.Start = L.Current = tick();
    L.Trips = 0;
    L.Runs.clear();
  }

  void startIteration(int Level, long Counter) {
    Loop &L = Loops[Level];
    if (!*L.Counter)
      Counter = L.Trips;
    ++L.Trips;
    L.Current = tick();
    if (isExhausted())
      return;
    if (L.Runs.empty() || !L.Runs.back().extend(L.Current, Counter))
      L.Runs.push_back({L.Current, Counter});
  }

  /// The outermost of Levels at which Then was in an earlier iteration.
  int levelOf(Stamp Then, unsigned Levels) const {
    if (Then == Now || Then < Loops[0].Start)
      return None;
    for (; Levels != 0; Levels &= Levels - 1)
      if (const int Level = std::countr_zero(Levels);
          Then < Loops[Level].Current)
        return Then >= Loops[Level].Start && !isExhausted() ? Level : None;
    return None;
  }

  const Site &siteOf(int Level) const { return Loops[Level].Where; }
  /// As in "iteration i = 5".
  std::string name(int Level, Stamp When) const {
    const Loop &L = Loops[Level];
    auto Found = std::ranges::upper_bound(L.Runs, When, {}, &Run::First);
    if (Found != L.Runs.begin())
      --Found;
    return format("iteration %s%s%ld", L.Counter, *L.Counter ? " = " : "",
                  Found->counterAt(When));
  }

private:
  /// Iterations that follow each other evenly, as most do.
  struct Run {
    Stamp First;
    long Counter;
    Stamp Count = 1;
    Stamp Period = 1;
    unsigned long Step = 0;

    bool extend(Stamp When, long Next) {
      const unsigned long Gone = static_cast<unsigned long>(Next) - Counter;
      if (Count == 1) {
        Period = When - First;
        Step = Gone;
      } else if (When - First != Count * Period || Gone != Count * Step) {
        return false;
      }
      ++Count;
      return true;
    }
    long counterAt(Stamp When) const {
      return long(Counter +
                  (Step * std::min((When - First) / Period, Count - 1)));
    }
  };

  struct Loop {
    Stamp Start = 0;
    Stamp Current = 0;
    long Trips = 0;
    const char *Counter = "";
    Site Where;
    std::vector<Run> Runs;
  };

  Stamp tick() { return isExhausted() ? Now : ++Now; }

  Stamp Now = 0;
  std::array<Loop, acccc_most_levels> Loops;
};

} // namespace acccc::runtime::compare

#endif
