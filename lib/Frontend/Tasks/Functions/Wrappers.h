#ifndef ACCCC_FRONTEND_TASKS_FUNCTIONS_WRAPPERS_H
#define ACCCC_FRONTEND_TASKS_FUNCTIONS_WRAPPERS_H

#include "Frontend/Tasks/Unit.h"

namespace acccc {

/// Defines a wrapper for each way in which a function task is called, and makes
/// the calls name those.
void writeFunctionTasks(TaskUnit &Unit);

} // namespace acccc

#endif
