#ifndef ACCCC_PLAN_VECTORS_DIVERGENCE_H
#define ACCCC_PLAN_VECTORS_DIVERGENCE_H

#include "Model/Stmt.h"

namespace acccc {

/// How the iterations of a parallel loop differ, when they run side by side.
struct Divergence {
  /// The variables that may differ from one iteration to the next.
  VarSet Varying;
  /// Those that an iteration keeps while it sits out what others run.
  VarSet Kept;
};

/// Studies a loop's Body, in which Counters vary and after which no variable is
/// read. Afterwards iterations part only at an If or a Leave: each For has the
/// same bounds in all, and each While goes on until a Leave ends it.
Divergence studyDivergence(Block &Body, const VarSet &Counters,
                           VariablePool &Variables);

} // namespace acccc

#endif
