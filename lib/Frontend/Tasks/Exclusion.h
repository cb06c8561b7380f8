#ifndef ACCCC_FRONTEND_TASKS_EXCLUSION_H
#define ACCCC_FRONTEND_TASKS_EXCLUSION_H

#include "Frontend/Tasks/Unit.h"

namespace acccc {

void writeCritical(const TaskSite &Site, TaskUnit &Unit);

/// Checks the kind of its statement. The second compile checks the rest.
void checkAtomic(const TaskSite &Site, TaskUnit &Unit);
/// It becomes OpenMP's `atomic`, or a lock where it works on a class.
void writeAtomic(TaskInstances Instances, TaskUnit &Unit);

} // namespace acccc

#endif
