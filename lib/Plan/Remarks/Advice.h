#ifndef ACCCC_PLAN_REMARKS_ADVICE_H
#define ACCCC_PLAN_REMARKS_ADVICE_H

#include "Plan/Planning.h"

namespace acccc {

// The front end gives this advice its edits, or withdraws it.

/// Suggests the clauses, or the `restrict`, that would make Loop parallel. Each
/// is first tried on a copy of the loop.
void adviseOn(const Stmt &Loop, const LoopFacts &Facts,
              const Surroundings &Around, Planning &P);

Remark restrictAdvice(const VarSet &Pointers, const SourceSpan &Where);

} // namespace acccc

#endif
