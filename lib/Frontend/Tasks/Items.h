#ifndef ACCCC_FRONTEND_TASKS_ITEMS_H
#define ACCCC_FRONTEND_TASKS_ITEMS_H

#include "Frontend/Tasks/Unit.h"

namespace clang {
class CXXOperatorCallExpr;
} // namespace clang

namespace acccc {

/// Checks the operands of Site's clauses, and fills its Accesses and Copies. It
/// needs only Source and Operands.
void readClauses(TaskSite &Site, TaskUnit &Unit);

/// The variable, structured binding or member of `this` that E is; else null.
const clang::ValueDecl *declarationNamedBy(const clang::Expr *E);

/// Whether `*` or `->` gives a part of the object, as that of an optional does:
/// it is overloaded on constness, and the class is no iterator.
bool givesOwnPart(const clang::CXXOperatorCallExpr *Call);

} // namespace acccc

#endif
