#ifndef ACCCC_PLAN_VECTORS_LOCKSTEP_H
#define ACCCC_PLAN_VECTORS_LOCKSTEP_H

#include "Plan/Vectors/Divergence.h"

namespace acccc {

/// A variable that grows by Step from each lane of a vector to the next.
struct Ramp {
  Var Name;
  std::int64_t Step = 1;
  /// For each vector, the value in its first lane.
  std::vector<Expr> Firsts;
};

/// Whether all that differs between lanes has a vector type.
bool canRunInLockstep(const Block &Body, const Divergence &Parting);

/// Body for several vectors of iterations at once, each lane with the
/// operations of its iteration in their order. Parting is what
/// studyDivergence() found, from the ramps.
///
/// A statement evaluates all its lanes before it stores any, so two lanes may
/// run the same iteration. An Effect is made once for each vector, with the
/// ramps of its first lane.
Block runInLockstep(const Block &Body, const Divergence &Parting,
                    const std::vector<Ramp> &Ramps, unsigned Lanes,
                    VariablePool &Variables);

} // namespace acccc

#endif
