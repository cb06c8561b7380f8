#ifndef ACCCC_PLAN_DEVICE_MEMBERS_H
#define ACCCC_PLAN_DEVICE_MEMBERS_H

#include "Analysis/LoopFacts.h"

namespace acccc {

/// Gives each member of a record that Facts.Loop uses a base of its own, since
/// clauses may put the members in different places. Gives the code that sets
/// those bases.
Block separateMembers(LoopFacts &Facts, VariablePool &Variables);

} // namespace acccc

#endif
