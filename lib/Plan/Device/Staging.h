#ifndef ACCCC_PLAN_DEVICE_STAGING_H
#define ACCCC_PLAN_DEVICE_STAGING_H

#include "Plan/Device/Addresses.h"
#include "Plan/Device/Grid.h"

namespace acccc {

/// Has each block copy to its shared memory what its threads read many times,
/// or far apart, and makes Body read it there. Facts.Loop is the whole nest.
BoxCode stageWindows(Block &Body, const LoopFacts &Facts, const Grid &G,
                     Addresses &Memory, Threads &Team, Planning &P);

} // namespace acccc

#endif
