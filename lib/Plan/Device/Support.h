#ifndef ACCCC_PLAN_DEVICE_SUPPORT_H
#define ACCCC_PLAN_DEVICE_SUPPORT_H

#include "Analysis/LoopFacts.h"

namespace acccc {

/// Something in a loop that only the host can do.
struct HostOnly {
  std::string What;
  SourceSpan Where;
};

std::optional<HostOnly> findHostOnly(const LoopFacts &Facts);

/// Whether CUDA has the maths function under its C name. The others that a
/// kernel may call are in <acccc/kernel.cuh>.
bool isCudaMaths(const std::string &Callee);

} // namespace acccc

#endif
