#ifndef ACCCC_PLAN_THREADS_SCHEDULE_H
#define ACCCC_PLAN_THREADS_SCHEDULE_H

#include "Plan/Planning.h"

namespace acccc {

/// A fragment's code, with the loops that threads share marked in it.
struct Schedule {
  /// These two change nothing that the user sees, and come first. If Guard
  /// leaves to the decline label, the user's own loops run.
  Block Prologue;
  Block Guard;
  Block Body;
};

/// Picks the outermost loops that are parallel, or can be made so.
Schedule scheduleLoops(Block Body, const VarSet &Results, unsigned Decline,
                       Planning &P);

} // namespace acccc

#endif
