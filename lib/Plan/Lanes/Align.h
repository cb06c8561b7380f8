#ifndef ACCCC_PLAN_LANES_ALIGN_H
#define ACCCC_PLAN_LANES_ALIGN_H

#include "Plan/Planning.h"

namespace acccc {

/// Runs the first iterations of a stencil's vector loop one by one, until its
/// stores are aligned. That gains about a tenth while the rows are in cache.
Block alignStores(Stmt Loop, const LoopFacts &Facts, Planning &P);

} // namespace acccc

#endif
