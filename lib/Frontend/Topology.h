#ifndef ACCCC_FRONTEND_TOPOLOGY_H
#define ACCCC_FRONTEND_TOPOLOGY_H

#include "Plan/Machine.h"

namespace acccc {

/// Sets the caches and cores to those of the machine that compiles. A figure
/// that hwloc cannot find stays as it is.
void readTopology(Machine &M);

} // namespace acccc

#endif
