#ifndef ACCCC_PLAN_DEVICE_LANES_H
#define ACCCC_PLAN_DEVICE_LANES_H

#include "Plan/Device/InnerGuards.h"
#include "Plan/Device/Threads.h"

namespace acccc {

/// The loops inside a kernel's iteration that the threads of a block can share.
struct Lanes {
  std::map<const LoopSource *, LoopFacts> Loops;
  /// How many threads; 0 if each is better off with an iteration of its own.
  std::int64_t Count = 0;
};

struct GridTraits {
  /// Neighbouring iterations are far apart in memory.
  bool IsScattered = false;
  /// Some elements are updated atomically, and so cannot stay in variables.
  bool HasAtomics = false;
};

/// Gives all of Body's loops their verdicts.
Lanes chooseLanes(const Block &Body, const Surroundings &Around,
                  GridTraits Outer, InnerGuards &Guards, Planning &P);

/// Makes Body mark the chosen loops as shared, for spreadOverLanes.
void shareLanes(Block &Body, Lanes Chosen, Threads &Team);
/// Gives the code in which all threads follow Body, with barriers.
Block spreadOverLanes(Block Body, const VarSet &Results, Threads &Team);

} // namespace acccc

#endif
