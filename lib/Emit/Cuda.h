#ifndef ACCCC_EMIT_CUDA_H
#define ACCCC_EMIT_CUDA_H

#include "Plan/Plan.h"

namespace acccc {

/// Adds a plan's kernels to the text of a `.cu` file, which may be empty. Its
/// routines are for emitMulticore(), and need <acccc/offload.h>.
void emitKernels(const Plan &P, std::string &File);

} // namespace acccc

#endif
