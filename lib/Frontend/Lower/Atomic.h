#ifndef ACCCC_FRONTEND_LOWER_ATOMIC_H
#define ACCCC_FRONTEND_LOWER_ATOMIC_H

#include "Frontend/Lower/FunctionIndex.h"

namespace acccc::lowering {

/// Whether Use is what an `atomic` statement works on.
bool isAtomicTarget(const clang::Expr *Use, const FunctionIndex &Index,
                    const DirectiveIndex &Directives);
/// Whether an `atomic` statement of the function works on V itself. Threads
/// then share V, so it has to be memory.
bool isAtomicTarget(const clang::VarDecl *V, const FunctionIndex &Index,
                    const DirectiveIndex &Directives);

} // namespace acccc::lowering

#endif
