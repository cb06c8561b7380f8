#ifndef ACCCC_PLAN_DEVICE_HOSTCODE_H
#define ACCCC_PLAN_DEVICE_HOSTCODE_H

#include "Plan/Device/Offloading.h"

namespace acccc {

/// Makes the loads and stores that B does on the host find their data, wherever
/// that is. A loop takes what it needs in one go if none of it is held.
Block reachFromHost(Block B, const Offloading &O);

} // namespace acccc

#endif
