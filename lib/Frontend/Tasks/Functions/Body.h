#ifndef ACCCC_FRONTEND_TASKS_FUNCTIONS_BODY_H
#define ACCCC_FRONTEND_TASKS_FUNCTIONS_BODY_H

#include "Frontend/Tasks/Unit.h"

namespace acccc {

/// The body of the wrapper that this call needs, with its braces: an inline
/// task that keeps the arguments and calls the function.
std::string wrapperBody(const TaskCall &Call, TaskUnit &Unit);

} // namespace acccc

#endif
