#ifndef ACCCC_FRONTEND_TASKS_LOOPS_VARIABLES_H
#define ACCCC_FRONTEND_TASKS_LOOPS_VARIABLES_H

#include "Frontend/Tasks/Unit.h"

namespace acccc {

/// In place of shareVariables, for a `taskloop` or `for` whose Nest is known.
/// Also marks the accesses that depend on its counters.
void shareLoopVariables(TaskSite &Site, TaskUnit &Unit);

/// The operands of its `lastprivate` clauses, but for the counters.
std::vector<unsigned> lastPrivates(const TaskSite &Site);

/// Whether the item moves by a fixed distance in each innermost iteration.
bool movesEvenly(const TaskSite &Site, const TaskAccess &Access);

} // namespace acccc

#endif
