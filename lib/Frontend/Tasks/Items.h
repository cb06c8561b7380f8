#ifndef ACCCC_FRONTEND_TASKS_ITEMS_H
#define ACCCC_FRONTEND_TASKS_ITEMS_H

#include "Frontend/Tasks/Unit.h"

namespace acccc {

/// Checks the operands of Site's clauses, and fills its Accesses and Copies. It
/// needs only Source and Operands.
void readClauses(TaskSite &Site, TaskUnit &Unit);

/// The variable, structured binding or member of `this` that E is; else null.
const clang::ValueDecl *declarationNamedBy(const clang::Expr *E);

} // namespace acccc

#endif
