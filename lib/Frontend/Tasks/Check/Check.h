#ifndef ACCCC_FRONTEND_TASKS_CHECK_CHECK_H
#define ACCCC_FRONTEND_TASKS_CHECK_CHECK_H

#include "Frontend/Tasks/Unit.h"

namespace acccc {

/// Holds each task's clauses against what its body touches, infers those of an
/// `auto` task, and describes all for -Minfo. Call it once the sites have their
/// accesses and captures.
void checkTasks(TaskUnit &Unit);

} // namespace acccc

#endif
