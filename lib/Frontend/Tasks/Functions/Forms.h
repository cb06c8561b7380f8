#ifndef ACCCC_FRONTEND_TASKS_FUNCTIONS_FORMS_H
#define ACCCC_FRONTEND_TASKS_FUNCTIONS_FORMS_H

#include "Frontend/Diagnoser.h"
#include "Frontend/Tasks/Functions/FunctionTask.h"

namespace acccc {

/// The name of the function that Call calls, without parentheses. Null for a
/// call through a pointer.
const clang::Expr *namedCallee(const clang::CallExpr &Call);

/// What this call of Task needs. A temporary ends with its statement, which may
/// be before the task starts; warns if the caller must wait for that reason.
CallForm formOf(const clang::CallExpr &Call, const FunctionTask &Task,
                Diagnoser &Diags);

} // namespace acccc

#endif
