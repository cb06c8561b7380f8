// The statements by which a plan tells a profile what it does; see
// <acccc/generated.h>. Unless the program is watched, each is one test.
#ifndef ACCCC_PLAN_PROFILE_HOOKS_H
#define ACCCC_PLAN_PROFILE_HOOKS_H

#include "Plan/Plan.h"

namespace acccc {

/// Goes first in an entry, where the optimiser joins its test to the region's.
Stmt countFragment(Fragment &F, bool MayDecline, bool IsForDevice);
/// Goes before the launch of the kernel that does the work of Nest.
Block countKernel(const Stmt &Nest, VariablePool &Variables);
Stmt countFailure();
/// For planned code that is no work of the user's.
void removeHooks(Block &Code);

/// Shared, in which a team does the work of Nests, as the loop at Where.
Block timeSharedLoop(Block Shared, const Block &Nests, const SourceSpan &Where,
                     VariablePool &Variables);
/// Slow, which runs when the guard of Loop fails and Fast does not.
Block timeFallback(Block Slow, const Block &Fast, const Stmt &Loop,
                   VariablePool &Variables);

struct CountingPlan {
  /// It counts the fragment's work and declines. Empty if no loop is counted.
  Plan Counts;
  /// The fragment is known to take no more than a microsecond or two.
  bool IsTiny = false;
};
/// For a fragment that is left as written.
CountingPlan planCounting(Fragment &F);

} // namespace acccc

#endif
