#ifndef ACCCC_PLAN_TASKACCESSES_H
#define ACCCC_PLAN_TASKACCESSES_H

#include "Model/Task.h"
#include "Plan/Plan.h"

namespace acccc {

/// How the creator of an `auto` task finds its accesses.
struct AccessPlan {
  /// If not null, there is no such way, and this says what prevents it.
  std::shared_ptr<const Reference> Culprit;
  /// Gives the task its accesses. If it declines, they could be anywhere.
  Plan Accesses;
  /// The same as clauses.
  std::vector<std::string> Clauses;
  /// The memory that it reads, once the tasks that write it have ended.
  std::vector<std::string> Awaited;
};

/// Handle is the outer variable that points to the open task. The entry gets
/// Name. The accesses are marked as copies for a device if they AreCopied.
AccessPlan planAccesses(const TaskModel &Task, Var Handle, bool AreCopied,
                        const std::string &Name, VariablePool &Variables);

} // namespace acccc

#endif
