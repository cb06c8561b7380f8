#ifndef ACCCC_FRONTEND_TASKS_PLAINCODE_H
#define ACCCC_FRONTEND_TASKS_PLAINCODE_H

#include "Frontend/Tasks/TaskText.h"

namespace acccc {

/// Inside a final task, Text runs its statement at once, but through a closure,
/// which can take ten times as long as a small body. If the file has a `final`
/// clause, this adds a second copy of the statement for that case. It leaves
/// Text as it is if the copy could behave differently.
TaskText withPlainCopy(TaskText Text, TaskInstances Instances, TaskUnit &Unit);

} // namespace acccc

#endif
