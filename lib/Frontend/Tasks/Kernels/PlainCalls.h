#ifndef ACCCC_FRONTEND_TASKS_KERNELS_PLAINCALLS_H
#define ACCCC_FRONTEND_TASKS_KERNELS_PLAINCALLS_H

#include "Frontend/Tasks/Unit.h"

namespace acccc {

/// Gives an error for each call of a kernel that creates no task, since nothing
/// would launch it. It comes after the search for function tasks.
void checkKernelCalls(TaskUnit &Unit);

} // namespace acccc

#endif
