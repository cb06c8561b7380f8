#ifndef ACCCC_PLAN_OUTLINE_H
#define ACCCC_PLAN_OUTLINE_H

#include "Plan/Plan.h"

namespace acccc {

/// Marks Body to become a routine of its own. Restricted are the addresses
/// whose memory nothing else reaches while it runs. Until outlineRoutines(),
/// the statement holds Body, and means just that.
Stmt routine(Block Body, SourceSpan Where, const VarSet &Restricted = {});

/// Makes Body the plan's entry, and each marked part of it a routine.
void outlineRoutines(const Fragment &F, Block Body, Plan &Out);

/// The variables that F assigns and the code after it may read.
VarSet resultsOf(const Fragment &F);

} // namespace acccc

#endif
