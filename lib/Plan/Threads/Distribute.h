#ifndef ACCCC_PLAN_THREADS_DISTRIBUTE_H
#define ACCCC_PLAN_THREADS_DISTRIBUTE_H

#include "Plan/Planning.h"

namespace acccc {

/// Cuts Facts.Loop, which stands for Written, into loops that run one after the
/// other, so that some are parallel. Gives nothing if none would be.
Block distribute(const Stmt &Written, const LoopFacts &Facts,
                 const Surroundings &Around, Planning &P);

} // namespace acccc

#endif
