#ifndef ACCCC_PLAN_DEVICE_GROUPS_HALOS_H
#define ACCCC_PLAN_DEVICE_GROUPS_HALOS_H

#include "Plan/Device/Grid.h"
#include "Plan/Device/Groups/Temporaries.h"

namespace acccc {

/// Overlapped tiles. A nest whose temporaries are read at other points is a
/// producer: each block runs it for its own box and a halo around that, and
/// keeps the results in shared memory.
struct Halos {
  /// Producers that run together, between two barriers.
  struct Phase {
    /// How far its points reach beyond each end of the box.
    std::vector<Interval> Reach;
    std::set<size_t> Stages;
  };
  std::vector<Phase> Phases;
  /// The points of a box along each dimension.
  std::vector<std::int64_t> Sides;

  /// Null unless M is of a producer.
  const Phase *phaseOf(const Spread::Member &M) const;
  /// Whether T has to be in shared memory.
  bool shares(const Temporary &T) const;
  /// The points of a phase along each dimension, and in all.
  std::vector<std::int64_t> sidesOf(const Phase &Each) const;
  std::int64_t pointsOf(const Phase &Each) const;
};

/// Gives nothing if a producer has other effects, or too wide a halo.
std::optional<Halos> findHalos(const Spread &Nests,
                               const std::vector<Temporary> &Temporaries,
                               const PlanOptions &Options);

/// Shapes G's blocks, gives the code of the producers, and makes the other
/// members read shared memory. Start is what those need done first.
BoxCode runProducers(const Halos &H, const std::vector<Temporary> &Temporaries,
                     Spread &Nests, Grid &G, Block &Start,
                     VariablePool &Variables);

} // namespace acccc

#endif
