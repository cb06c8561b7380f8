#ifndef ACCCC_PLAN_VECTORS_INSTRUCTIONS_H
#define ACCCC_PLAN_VECTORS_INSTRUCTIONS_H

#include "Model/Stmt.h"
#include "Plan/Machine.h"

namespace acccc {

/// About how many instructions Code runs, where Code is some plan for the loops
/// in Written. It serves only to compare such plans.
double instructionsIn(const Block &Code, const Block &Written,
                      const Machine &Target);

/// The nodes of all B's expressions, which bear on the time to compile it.
size_t sizeOf(const Block &B);

} // namespace acccc

#endif
