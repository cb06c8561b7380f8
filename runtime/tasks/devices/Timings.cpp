#include "tasks/devices/Timings.h"

#include <cmath>

namespace acccc::runtime::tasks {
namespace {

/// A first run loads code and starts libraries, so the better of these counts.
constexpr long Trials = 2;

} // namespace

Timings::Timings(std::span<const Version> Versions) {
  for (const Version &Each : Versions)
    All.push_back({Each});
}

bool Timings::wantsTrial(int Index) const {
  // A second try on the host is not worth it if the first was far behind.
  constexpr double Hopeless = 8;
  const Timing &Own = All[Index];
  const auto IsFarAhead = [&](const Timing &Other) {
    return Other.Runs != 0 && Other.Seconds * Hopeless < Own.Seconds;
  };
  return Own.UnderWay == 0 && Own.Runs < Trials &&
         !(Own.Way.Kind == acccc_on_host &&
           std::ranges::any_of(All, IsFarAhead));
}

double Timings::seconds(int Index) const {
  constexpr double Guess = 1e-3;
  return isKnown(Index) ? All[Index].Seconds : Guess;
}

std::optional<int> Timings::choose(Venue Where) const {
  const auto Rank = [&](int Index) {
    return std::tuple(!wantsTrial(Index), !isKnown(Index), seconds(Index));
  };
  std::optional<int> Best;
  for (int Index = 0; Index < std::ssize(All); ++Index)
    if (Where.allows(All[Index].Way) && (!Best || Rank(Index) < Rank(*Best)))
      Best = Index;
  return Best;
}

void Timings::end(int Index, std::optional<double> Seconds) {
  constexpr double Weight = 0.25;
  Timing &Own = All[Index];
  --Own.UnderWay;
  if (!Seconds)
    return;
  if (++Own.Runs > Trials)
    Own.Seconds = std::lerp(Own.Seconds, *Seconds, Weight);
  else if (Own.Runs == 1 || *Seconds < Own.Seconds)
    Own.Seconds = *Seconds;
}

} // namespace acccc::runtime::tasks
