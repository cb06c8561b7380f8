#ifndef ACCCC_PLAN_DEVICE_KERNEL_H
#define ACCCC_PLAN_DEVICE_KERNEL_H

#include "Plan/Device/Offloading.h"

namespace acccc {

/// Makes a kernel of Facts.Loop, a parallel loop whose guard has passed, and
/// gives the host code that runs it. That code leaves to Facts.Fail, having
/// changed nothing, if the data cannot go to the device. Gives nothing, and
/// warns, if the loop can never run there. Inspect plans an inspection.
Block launchLoop(LoopFacts Facts, Surroundings Around, Offloading &O,
                 llvm::function_ref<Block(const Block &)> Inspect);

bool launches(const Stmt &S);

} // namespace acccc

#endif
