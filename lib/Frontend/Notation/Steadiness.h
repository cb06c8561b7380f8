#ifndef ACCCC_FRONTEND_NOTATION_STEADINESS_H
#define ACCCC_FRONTEND_NOTATION_STEADINESS_H

#include "Frontend/Notation/Forms.h"

namespace acccc::notation {

/// An operand with no rank is evaluated once. Where nobody could tell, it stays
/// in the loop instead, and remarks and device sections keep the user's names.
class Steadiness {
public:
  explicit Steadiness(const clang::ASTContext &Context) : Context(Context) {}

  bool isConstant(Node E) const;
  /// Whether E is arithmetic on constants, and on local variables that no
  /// pointer or reference reaches.
  bool readsOnlyUnreachable(Node E);

private:
  bool isUnreachable(const clang::VarDecl &V);
  void noteReached(const clang::Stmt *S, bool IsPlainUse);

  const clang::ASTContext &Context;
  llvm::DenseSet<const clang::Stmt *> Scanned;
  llvm::DenseSet<const clang::Decl *> Reached;
};

} // namespace acccc::notation

#endif
