#ifndef ACCCC_FRONTEND_TASKS_USES_H
#define ACCCC_FRONTEND_TASKS_USES_H

#include "Frontend/Pragma/Reader.h"

#include "llvm/ADT/MapVector.h"

namespace clang {
class ASTContext;
class ValueDecl;
} // namespace clang

namespace acccc {

/// How some code names a variable or a member of `this` from outside it.
struct OuterUse {
  /// Never empty.
  std::vector<const clang::Expr *> Mentions;
  /// False if it only stands for its type or for a constant.
  bool IsEvaluated = false;
  /// It is assigned, or given to something that could assign it.
  bool MayChange = false;
  /// It has a qualifier or `this->`, so no local declaration hides it.
  bool IsQualified = false;
};

using OuterUses = llvm::MapVector<const clang::ValueDecl *, OuterUse>;

/// In the order of their first mentions. The clauses of the tasks in Code
/// count.
OuterUses outerUsesIn(llvm::ArrayRef<const clang::Stmt *> Code,
                      const PragmaReader &Reader);

/// The types of variable length that Code names and does not declare.
std::vector<std::string> outerVariableTypesIn(const clang::Stmt *Code);

/// Whether Holds is true of S, or of anything in it.
bool anyDescendant(const clang::Stmt *S,
                   llvm::function_ref<bool(const clang::Stmt *)> Holds);

/// Whether S itself may change anything. The accessors of containers do not.
bool hasEffect(const clang::Stmt *S);

/// Whether the two are written alike, and name the same things.
bool isSameExpression(const clang::Expr *A, const clang::Expr *B,
                      const clang::ASTContext &Context);

/// Whether S may run the user's code from other files, and so create tasks that
/// this one does not show. A null S stands for such code.
bool mayCallOtherFiles(const clang::Stmt *S);

} // namespace acccc

#endif
