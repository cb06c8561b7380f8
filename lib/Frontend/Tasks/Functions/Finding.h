#ifndef ACCCC_FRONTEND_TASKS_FUNCTIONS_FINDING_H
#define ACCCC_FRONTEND_TASKS_FUNCTIONS_FINDING_H

#include "Frontend/Tasks/Unit.h"

namespace acccc {

/// Fills Unit.Functions: ties directives to their functions, checks those, and
/// finds the calls that create tasks.
void findFunctionTasks(TaskUnit &Unit);

} // namespace acccc

#endif
