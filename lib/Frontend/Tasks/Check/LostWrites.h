#ifndef ACCCC_FRONTEND_TASKS_CHECK_LOSTWRITES_H
#define ACCCC_FRONTEND_TASKS_CHECK_LOSTWRITES_H

#include "Frontend/Tasks/Check/Bodies.h"

namespace acccc {

/// Warns where a task assigns to a local that it copies only by default, and
/// its creator goes on to use the original.
void warnOfLostWrites(TaskBodies &Bodies);

} // namespace acccc

#endif
