#ifndef ACCCC_PLAN_THREADS_SHARE_H
#define ACCCC_PLAN_THREADS_SHARE_H

#include "Plan/Planning.h"

namespace acccc {

/// The code in which a team shares Facts.Loop, and with it the parallel loops
/// that it holds directly. The loop is parallel, and its guard has passed. With
/// IsRepeated, a sequential loop of the fragment is around it.
Stmt shareLoop(LoopFacts Facts, const Surroundings &Around, bool IsRepeated,
               Planning &P);

} // namespace acccc

#endif
