#ifndef ACCCC_FRONTEND_TASKS_FUNCTIONS_WRAPPERS_H
#define ACCCC_FRONTEND_TASKS_FUNCTIONS_WRAPPERS_H

#include "Frontend/Tasks/Unit.h"

namespace acccc {

/// Defines a wrapper for each way in which a function task is called, and makes
/// the calls name those.
void writeFunctionTasks(TaskUnit &Unit);

/// The same for a program with no tasks: only a function that needs a device
/// gets a wrapper, which calls its version for the host.
void writeSubstitutes(TaskUnit &Unit);

} // namespace acccc

#endif
