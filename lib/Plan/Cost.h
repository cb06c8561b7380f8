#ifndef ACCCC_PLAN_COST_H
#define ACCCC_PLAN_COST_H

#include "Model/Stmt.h"

#include <optional>

namespace acccc {

// Work is counted in units of about a quarter of a nanosecond.

/// Below this much for each meeting of a team, a second thread does not pay.
/// The runtime's acccc_threads() draws the same line.
constexpr double WorkForTwoThreads = 8000;

/// One run of B's own statements, outside its loops.
double straightWork(const Block &B);
/// The number of iterations of a For loop with constant bounds.
std::optional<std::int64_t> constantTrips(const Stmt &Loop);

/// Expressions of DoubleType that can be evaluated where a block starts.
struct Estimate {
  /// Of the loops that the team shares, or of all if Whole was asked for.
  Expr Work;
  Expr Meetings;
};

/// If Condition holds, Body does the work of all that follows in its block.
Stmt shortcut(Expr Condition, Block Body);

/// Whether there is less than so much work for each meeting.
Expr isBelow(const Estimate &Cost, double Work);

/// The flags of the variables in Reassigned do not hold.
Estimate estimate(const Block &B, const VarSet &Reassigned, bool Whole);

} // namespace acccc

#endif
