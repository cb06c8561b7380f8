#ifndef ACCCC_PLAN_VECTORS_OUTER_H
#define ACCCC_PLAN_VECTORS_OUTER_H

#include "Plan/Planning.h"

namespace acccc {

/// Gives the lanes to Loop, a For loop that holds others, if that takes fewer
/// instructions than Planned, which is Loop as planned so far. Planned then
/// remains for runs that are too short. Facts say that Loop is parallel.
///
/// Each lane does the operations of one iteration in their order, so that only
/// Loop's own reductions and vector maths round differently.
bool vectorizeOuter(const Stmt &Loop, Block &Planned, const LoopFacts &Facts,
                    const Surroundings &Around, Planning &P);

/// If S is the loop over the groups of such a loop's iterations, the lanes of a
/// vector; else 0. Its Vector.Unroll is the vectors in a group.
unsigned outerLanesOf(const Stmt &S);

/// Whether a clause in the nest says how to use lanes, or to unroll or tile.
bool hasOwnShape(const Stmt &Loop);

} // namespace acccc

#endif
