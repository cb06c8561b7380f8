#ifndef ACCCC_FRONTEND_TASKS_LOOPS_CHUNKS_H
#define ACCCC_FRONTEND_TASKS_LOOPS_CHUNKS_H

#include "Frontend/Tasks/Unit.h"

namespace acccc {

/// Replaces the headers of a `taskloop` or `for` by a loop that makes a task of
/// each chunk of the iterations.
void writeChunks(TaskInstances Instances, TaskUnit &Unit);

} // namespace acccc

#endif
