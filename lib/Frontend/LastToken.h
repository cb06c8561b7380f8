#ifndef ACCCC_FRONTEND_LASTTOKEN_H
#define ACCCC_FRONTEND_LASTTOKEN_H

#include "clang/AST/StmtOpenMP.h"

namespace acccc {

/// Clang ends an OpenMP directive at its line's end, and not with its body.
inline clang::SourceLocation lastTokenOf(const clang::Stmt *S) {
  if (const auto *Shared = llvm::dyn_cast<clang::OMPExecutableDirective>(S);
      Shared && !Shared->isStandaloneDirective())
    return lastTokenOf(Shared->getRawStmt());
  if (!llvm::isa<clang::Expr>(S))
    for (const clang::Stmt *Child : S->children())
      if (Child && Child->getEndLoc() == S->getEndLoc())
        return lastTokenOf(Child);
  return S->getEndLoc();
}

} // namespace acccc

#endif
