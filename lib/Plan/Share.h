#ifndef ACCCC_PLAN_SHARE_H
#define ACCCC_PLAN_SHARE_H

#include "Plan/Planning.h"

namespace acccc {

/// The code in which a team shares Facts.Loop, and with it the parallel loops
/// that it holds directly. The loop is parallel, and its guard has passed.
Stmt shareLoop(LoopFacts Facts, const Surroundings &Around, Planning &P);

} // namespace acccc

#endif
