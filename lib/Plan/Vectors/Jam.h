#ifndef ACCCC_PLAN_VECTORS_JAM_H
#define ACCCC_PLAN_VECTORS_JAM_H

#include "Plan/Planning.h"

namespace acccc {

// Unroll-and-jam of a planned loop around vector loops, as in the product of a
// matrix and a vector: several rows then share each load and store of the
// vector. Both functions give Loop itself where that does not apply.

/// Facts say that Loop is parallel.
Block jamParallel(Stmt Loop, const LoopFacts &Facts, Planning &P);

/// Loop holds one loop, of which no two iterations conflict, even in different
/// iterations of Loop.
Block jamAroundParallel(Stmt Loop, const Surroundings &Around, Planning &P);

} // namespace acccc

#endif
