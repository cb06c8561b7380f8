#ifndef ACCCC_ANALYSIS_AFFINE_OPERANDS_H
#define ACCCC_ANALYSIS_AFFINE_OPERANDS_H

#include "Analysis/Variables/Cells.h"

namespace acccc {

/// Writes an operand that was loaded ahead of a product's inner loop back into
/// it, as in `t = alpha * a[i][k]; for (j) c[i][j] += t * b[k][j]`. Loads in
/// Fixed stay where they are. Gives those that moved: the result is right only
/// if B does not write their arrays.
CellSet sinkOperands(Block &B, const CellSet &Fixed);

} // namespace acccc

#endif
