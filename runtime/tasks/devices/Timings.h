#ifndef ACCCC_RUNTIME_TASKS_DEVICES_TIMINGS_H
#define ACCCC_RUNTIME_TASKS_DEVICES_TIMINGS_H

#include "tasks/devices/Offer.h"

#include <optional>

namespace acccc::runtime::tasks {

/// What a version can do in one place.
struct Venue {
  bool IsHost;
  bool IsRemote;

  bool allows(const Version &Way) const {
    return IsHost == (Way.Kind == acccc_on_host) &&
           !(IsRemote && Way.Kind == acccc_by_host_code && Way.WhyLocal);
  }
};

/// How long the versions take, for the tasks of one directive and of about one
/// size.
class Timings {
public:
  explicit Timings(std::span<const Version> Versions);

  /// One that has yet to be timed, or else the fastest; nothing if none can run
  /// there.
  std::optional<int> choose(Venue Where) const;
  /// A guess until it has run.
  double seconds(int Index) const;
  /// Whether it has run too seldom to be judged, and no run is under way.
  bool wantsTrial(int Index) const;
  bool isKnown(int Index) const { return All[Index].Runs != 0; }

  void start(int Index) { ++All[Index].UnderWay; }
  /// Nothing means that it did not run after all.
  void end(int Index, std::optional<double> Seconds);

private:
  struct Timing {
    Version Way;
    double Seconds = 0;
    long Runs = 0;
    long UnderWay = 0;
  };

  std::vector<Timing> All;
};

} // namespace acccc::runtime::tasks

#endif
