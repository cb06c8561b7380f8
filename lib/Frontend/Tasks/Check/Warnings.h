#ifndef ACCCC_FRONTEND_TASKS_CHECK_WARNINGS_H
#define ACCCC_FRONTEND_TASKS_CHECK_WARNINGS_H

#include "Frontend/Tasks/Check/Bodies.h"

namespace acccc {

/// Warns where a task's dependence clauses miss an access, or give it the wrong
/// direction.
void warnOfClauses(TaskBodies &Bodies);

} // namespace acccc

#endif
