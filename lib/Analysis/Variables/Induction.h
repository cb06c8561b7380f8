#ifndef ACCCC_ANALYSIS_VARIABLES_INDUCTION_H
#define ACCCC_ANALYSIS_VARIABLES_INDUCTION_H

#include "Analysis/Known.h"

namespace acccc {

/// Variables that stand for memory which may not be readable, each with the
/// address of its record. To read one member shows that all can be read.
using UnsureValues = std::map<Var, Expr, VarOrder>;

struct CountingRules {
  /// A count may rest on an Assume, which names its loop, and on a bound in
  /// memory staying as it is. The caller has to check both.
  bool MaySpeculate = false;
  std::set<const LoopSource *> Excluded;
  /// No count reads one of these unless its loop is sure to.
  UnsureValues Unsure;
};

/// Turns each While whose trips can be counted on entry into a For. Every
/// variable that moves in fixed steps is then computed from the counter, and
/// gets its last value after the loop. Much of that is dead code.
void countLoops(Block &B, Known AtStart, const CountingRules &Around,
                VariablePool &Variables);

/// Whether a For loop has an iteration.
Expr runsAtAll(const Stmt &Loop);
/// A For loop's number of iterations, as IndexType.
Expr tripsOf(const Stmt &Loop);
/// Its counter's value after so many iterations.
Expr counterAfter(const Stmt &Loop, const Expr &Trips);
/// How many iterations come before the current one.
Expr tripsSoFar(const Stmt &Loop);

} // namespace acccc

#endif
