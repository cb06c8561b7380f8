#ifndef ACCCC_PLAN_DEVICE_KERNEL_H
#define ACCCC_PLAN_DEVICE_KERNEL_H

#include "Plan/Device/Addresses.h"
#include "Plan/Device/Grid.h"

namespace acccc {

/// Makes a kernel of Facts.Loop, a parallel loop whose guard has passed, and
/// gives the host code that runs it. That code leaves to Facts.Fail, having
/// changed nothing, if the data cannot go to the device. Gives nothing, and
/// warns, if the loop can never run there. Inspect plans an inspection.
Block launchLoop(LoopFacts Facts, Surroundings Around, Offloading &O,
                 llvm::function_ref<Block(const Block &)> Inspect);

/// The same for a nest that is on its grid already, and needs no inspection.
/// Body is one iteration. With no Box, what it reads may be staged.
Block launchOnGrid(const LoopFacts &Facts, Grid Outer, Block Body, BoxCode Box,
                   Addresses &Memory, Offloading &O);

bool launches(const Stmt &S);

} // namespace acccc

#endif
