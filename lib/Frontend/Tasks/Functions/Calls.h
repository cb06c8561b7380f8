#ifndef ACCCC_FRONTEND_TASKS_FUNCTIONS_CALLS_H
#define ACCCC_FRONTEND_TASKS_FUNCTIONS_CALLS_H

#include "Frontend/Tasks/Unit.h"

namespace acccc {

/// Makes the calls of function tasks name the wrappers.
void redirectCalls(TaskUnit &Unit);

} // namespace acccc

#endif
