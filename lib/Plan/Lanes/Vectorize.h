#ifndef ACCCC_PLAN_LANES_VECTORIZE_H
#define ACCCC_PLAN_LANES_VECTORIZE_H

#include "Plan/Planning.h"

namespace acccc {

/// Plans S, which holds a loop, for one thread: gives its loops their verdicts,
/// and the innermost of them vector lanes.
Block planForOneThread(Stmt S, const Surroundings &Around, Planning &P);

/// The same for a For loop of which Facts are true, whatever its bounds.
Block planCheckedLoop(Stmt Loop, const LoopFacts &Facts,
                      const Surroundings &Around, Planning &P);

/// Only gives the loops in S their verdicts.
Block planInOrder(Stmt S, const Surroundings &Around, Planning &P);

/// What in Body keeps its loop scalar; empty if nothing does.
std::string whyScalar(const Block &Body, const PlanOptions &Options);
/// How many of Loop's widest values fit in one of Target's vectors.
unsigned lanesFor(const Stmt &Loop, const Machine &Target);
/// Whether E calls a maths function that has a vector version, within 4 ulp.
bool hasVectorVersion(const Expr &E);
/// Lets the back end call vector versions of the maths functions in Loop.
void useVectorMaths(Stmt &Loop, Planning &P);

/// Applies an unroll clause.
void unrollAsAsked(Stmt &Loop, Planning &P);

} // namespace acccc

#endif
