#ifndef ACCCC_FRONTEND_TASKS_FUNCTIONS_PARAMETERS_H
#define ACCCC_FRONTEND_TASKS_FUNCTIONS_PARAMETERS_H

#include "Frontend/Tasks/Unit.h"

namespace acccc {

/// Checks the clauses of a function task against its parameters, and fills its
/// accesses and captures. Declared is the declaration that has the directive.
void readFunctionClauses(TaskSite &Site, const clang::FunctionDecl &Declared,
                         TaskUnit &Unit);

} // namespace acccc

#endif
