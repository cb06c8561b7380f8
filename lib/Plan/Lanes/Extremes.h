#ifndef ACCCC_PLAN_LANES_EXTREMES_H
#define ACCCC_PLAN_LANES_EXTREMES_H

#include "Analysis/LoopFacts.h"

namespace acccc {

// Vector lanes cannot keep a floating-point extreme, or a position, exactly as
// the sequential loop would. But they can tell that a strip of iterations holds
// no better value, which is the rule, and a scalar loop goes over the rest.

bool canFoldInStrips(const Stmt &Loop, const LoopFacts &Facts);
/// Loop has its hint.
Block foldInStrips(Stmt Loop, const LoopFacts &Facts, VariablePool &Variables);

} // namespace acccc

#endif
