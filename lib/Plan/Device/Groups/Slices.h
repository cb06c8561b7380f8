#ifndef ACCCC_PLAN_DEVICE_GROUPS_SLICES_H
#define ACCCC_PLAN_DEVICE_GROUPS_SLICES_H

#include "Plan/Device/Groups/Fetching.h"

namespace acccc {

/// A's loop for a whole block, a slice of iterations at a time. Update is one
/// iteration at one point. The next slice's operands go from device memory into
/// registers before the current one is computed, and from there into the other
/// half of shared memory after it. So a slice needs one barrier.
Block inSlices(const Accumulation &A, const Block &Update, Points &Own,
               Addresses &Memory);

} // namespace acccc

#endif
