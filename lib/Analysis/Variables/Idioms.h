#ifndef ACCCC_ANALYSIS_VARIABLES_IDIOMS_H
#define ACCCC_ANALYSIS_VARIABLES_IDIOMS_H

#include "Analysis/LoopFacts.h"

namespace acccc {

// These take a For loop that keeps in memory what a variable could hold, give
// it that variable, and add the variable's first value to Before. Each is right
// only if the array overlaps no other.

/// `a[i] = a[i - 1] + x`: a prefix sum. Gives the dependences that it removed.
std::vector<Hindrance> carryRunningSums(Stmt &Loop, Block &Before,
                                        const AnalysisSetting &Setting);
/// `if (a[i] < a[best]) best = i`: a minimum with its index.
void carryBestValues(Stmt &Loop, Block &Before, VariablePool &Variables);

} // namespace acccc

#endif
