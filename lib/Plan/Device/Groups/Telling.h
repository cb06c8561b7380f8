#ifndef ACCCC_PLAN_DEVICE_GROUPS_TELLING_H
#define ACCCC_PLAN_DEVICE_GROUPS_TELLING_H

#include "Plan/Device/Groups/Group.h"

namespace acccc {

/// Reports what was made of G's loops. Facts are those of its kernel.
void tellOfGroup(const Group &G, const LoopFacts &Facts, bool HasFallback,
                 Planning &P);

} // namespace acccc

#endif
