#ifndef ACCCC_FRONTEND_TASKS_STATEMENTS_H
#define ACCCC_FRONTEND_TASKS_STATEMENTS_H

#include "Frontend/Tasks/Unit.h"

namespace acccc {

/// Warns of the directives that have no effect, and checks those that have no
/// marker.
void checkDirectives(TaskUnit &Unit);

/// Writes the code for a directive that stands among statements.
void writeStatement(TaskInstances Instances, TaskUnit &Unit);

/// Hands each `declare reduction` to Clang's OpenMP.
void declareReductions(TaskUnit &Unit);

/// Makes `main` wait for all tasks while its variables are still alive.
void waitInMain(TaskUnit &Unit);

} // namespace acccc

#endif
