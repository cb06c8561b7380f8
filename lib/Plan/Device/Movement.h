#ifndef ACCCC_PLAN_DEVICE_MOVEMENT_H
#define ACCCC_PLAN_DEVICE_MOVEMENT_H

#include "Plan/Device/Offloading.h"

namespace acccc {

/// The arrays from outside the fragment that nothing reads after it.
VarSet deadArrays(const Offloading &O);

/// Tells of the clauses that the kernels' sections amount to.
void reportMovement(const Offloading &O, Remarks &Out);

} // namespace acccc

#endif
