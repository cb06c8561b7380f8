#ifndef ACCCC_PLAN_DEVICE_OFFLOAD_H
#define ACCCC_PLAN_DEVICE_OFFLOAD_H

#include "Plan/Device/Offloading.h"

namespace acccc {

/// Makes a kernel of each outermost loop that is parallel, or can be made so,
/// and leaves the rest to the host. Gives the code of the plan's entry.
Block offload(Block Body, const VarSet &Results, unsigned Decline,
              Offloading &O);

} // namespace acccc

#endif
