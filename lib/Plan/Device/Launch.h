#ifndef ACCCC_PLAN_DEVICE_LAUNCH_H
#define ACCCC_PLAN_DEVICE_LAUNCH_H

#include "Plan/Device/Offloading.h"

namespace acccc {

/// Names Kernel, gives it as parameters what it reads of the host's variables,
/// and adds it to the plan. Gives the code that launches it.
Block addKernel(Routine Kernel, const VarSet &Restricted, Offloading &O);

} // namespace acccc

#endif
