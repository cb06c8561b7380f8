#ifndef ACCCC_FRONTEND_NOTATION_TWOFORMS_H
#define ACCCC_FRONTEND_NOTATION_TWOFORMS_H

#include "clang/AST/Expr.h"

namespace acccc {

/// A short array statement is written twice, as `if (this()) vectors else
/// loop`. The function is true, but the model has no vector types and reads the
/// loop.
inline constexpr llvm::StringLiteral VectorFormTest = "__acccc_whole_vectors";

/// The loop, if S is such a pair; else null.
inline const clang::Stmt *loopFormOf(const clang::Stmt *S) {
  const auto *If = llvm::dyn_cast<clang::IfStmt>(S);
  if (!If || !If->getCond())
    return nullptr;
  const auto *Test =
      llvm::dyn_cast<clang::CallExpr>(If->getCond()->IgnoreImpCasts());
  const clang::FunctionDecl *Callee = Test ? Test->getDirectCallee() : nullptr;
  return Callee && Callee->getIdentifier() &&
                 Callee->getName() == VectorFormTest
             ? If->getElse()
             : nullptr;
}

} // namespace acccc

#endif
