#ifndef ACCCC_FRONTEND_TASKS_CHECK_INFERENCE_H
#define ACCCC_FRONTEND_TASKS_CHECK_INFERENCE_H

#include "Frontend/Tasks/Check/Bodies.h"

namespace acccc {

/// Gives an `auto` task its sharing, and the code for its accesses. The result
/// goes under the task's own remark.
Remarks inferAccesses(TaskSite &Site, TaskBodies &Bodies);

} // namespace acccc

#endif
