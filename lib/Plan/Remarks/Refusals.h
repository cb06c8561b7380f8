#ifndef ACCCC_PLAN_REMARKS_REFUSALS_H
#define ACCCC_PLAN_REMARKS_REFUSALS_H

#include "Analysis/LoopFacts.h"
#include "Feedback/Remark.h"

namespace acccc {

/// What shows O, a dependence of the loop at Where: its references, and under
/// them its distance and two iterations. With Backward, those that rule out
/// vectors.
Remarks evidenceFor(const Hindrance &O, const SourceSpan &Where,
                    bool Backward = false);

/// What the user is told of O, in order.
Remarks refusalsFor(const Hindrance &O, const SourceSpan &Where,
                    Dialect Spelling);

} // namespace acccc

#endif
