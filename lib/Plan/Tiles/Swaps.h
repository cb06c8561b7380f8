#ifndef ACCCC_PLAN_TILES_SWAPS_H
#define ACCCC_PLAN_TILES_SWAPS_H

#include "Plan/Planning.h"

namespace acccc {

/// A time loop whose steps pass their arrays round, cut into whole rounds and
/// the steps that are left. In a round, no pointer changes.
struct Rounds {
  /// Comes first. Rest then runs all the steps, unless Skip comes before it.
  Block Start;
  Stmt Whole;
  Stmt Skip;
  Stmt Rest;
  unsigned Steps;
};

/// Gives nothing unless Loop swaps pointers, or rotates three.
std::optional<Rounds> roundsOf(const Stmt &Loop, const Surroundings &Around,
                               VariablePool &Variables);

} // namespace acccc

#endif
