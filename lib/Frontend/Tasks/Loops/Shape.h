#ifndef ACCCC_FRONTEND_TASKS_LOOPS_SHAPE_H
#define ACCCC_FRONTEND_TASKS_LOOPS_SHAPE_H

#include "Frontend/Diagnoser.h"
#include "Frontend/Tasks/Site.h"

namespace acccc {

/// The loops around the marker of a `taskloop` or `for`. Empty after an error.
CountedNest nestOf(const TaskSite &Site, Diagnoser &Diags);

/// Whether S names V.
bool mentions(const clang::Stmt *S, const clang::ValueDecl *V);

/// Whether E's value, or with IsPlace its address, changes by one amount
/// whenever Counter does.
bool isLinear(const clang::Expr *E, bool IsPlace,
              const clang::VarDecl *Counter);

} // namespace acccc

#endif
