#ifndef ACCCC_FRONTEND_TASKS_DEVICES_IMPLEMENTATIONS_H
#define ACCCC_FRONTEND_TASKS_DEVICES_IMPLEMENTATIONS_H

#include "Frontend/Tasks/Unit.h"

namespace acccc {

/// Checks each `implements` clause, and adds its function to the
/// Implementations of the task that it names.
void findImplementations(TaskUnit &Unit);

/// Whether the wrapper of Task can be defined after this declaration.
bool sharesScope(const FunctionTask &Task, const clang::FunctionDecl &Other);

} // namespace acccc

#endif
