#ifndef ACCCC_PLAN_GUARDCOST_H
#define ACCCC_PLAN_GUARDCOST_H

#include "Plan/Planning.h"

namespace acccc {

// What a loop's threads need besides the loop must cost less than it does.

/// Makes the guard fail if to clear and merge the copies of a reduction would
/// outweigh the loop.
void limitCopies(LoopFacts &Facts, const Planning &P);

/// Makes the guard fail if an iteration has so much work that the loops inside
/// it can have the threads, and spare them their copies.
void yieldToLongInnerLoops(LoopFacts &Facts, const Planning &P);

/// Skips Code, the plan for Inspection, if it would find what it last found.
Block skipIfUnchanged(Block Code, const Block &Inspection, Planning &P);

} // namespace acccc

#endif
