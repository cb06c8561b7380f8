#ifndef ACCCC_ANALYSIS_EVIDENCE_EXPLAIN_H
#define ACCCC_ANALYSIS_EVIDENCE_EXPLAIN_H

#include "Analysis/LoopFacts.h"

namespace acccc {

/// Finds the evidence for each dependence in Facts. Code holds the loop,
/// counted but otherwise as written. This has symbols and a budget of its own,
/// so that asking for remarks cannot change a plan.
void explainDependences(const Block &Code, Known OnEntry,
                        std::uint64_t SolverBudget, LoopFacts &Facts);

} // namespace acccc

#endif
