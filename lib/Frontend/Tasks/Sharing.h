#ifndef ACCCC_FRONTEND_TASKS_SHARING_H
#define ACCCC_FRONTEND_TASKS_SHARING_H

#include "Frontend/Tasks/Unit.h"

namespace acccc {

/// Fills the captures of a site that makes tasks, once its clauses are read and
/// its parent has its own.
void shareVariables(TaskSite &Site, TaskUnit &Unit);

} // namespace acccc

#endif
