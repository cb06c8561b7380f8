#ifndef ACCCC_FRONTEND_LOWER_LOOPTEXT_H
#define ACCCC_FRONTEND_LOWER_LOOPTEXT_H

#include "Frontend/Lower/SourceFacts.h"

namespace acccc::lowering {

/// The variable at the root of an lvalue, and whether a subscript, pointer or
/// call lies between them.
std::pair<const clang::VarDecl *, bool> rootOf(const clang::Expr *E);

struct LoopStart {
  /// Null unless the loop starts with `i = First`, or declares i so.
  const clang::VarDecl *Counter = nullptr;
  const clang::Expr *First = nullptr;
};
LoopStart startOf(const clang::ForStmt *Loop);

/// For a loop in canonical form. Zero unless the step is a constant.
std::int64_t stepOf(const clang::ForStmt *Loop,
                    const clang::ASTContext &Context);

/// What the text of a loop shows, where the model cannot express it. It sees
/// into no call, so it can find a dependence but not rule one out.
class LoopText {
public:
  LoopText(const clang::ForStmt *Loop, const FunctionIndex &Index,
           const SourceFacts &Facts);

  /// Whether it has the form that OpenMP shares, and the same meaning there.
  /// Ask only of a loop with a counter, a test and a step.
  bool isCanonical() const;
  bool isInvariant(const clang::Expr *E) const;
  bool followsCounter(const clang::Expr *E) const {
    return mentions(E, Varying);
  }
  /// Whether the body does nothing with V but add to it.
  bool isSummed(const clang::VarDecl *V) const;
  /// Whether some subscript puts X and Y a fixed number of iterations apart,
  /// and none keeps them in the same one.
  bool areNeighbours(const clang::Expr *X, const clang::Expr *Y) const;

  const clang::VarDecl *Counter;
  llvm::SmallPtrSet<const clang::VarDecl *, 8> Locals;
  /// The variables from outside that the body may assign.
  llvm::SmallSetVector<const clang::VarDecl *, 8> Written;
  /// Its other writes.
  std::vector<const clang::Expr *> Stores;

private:
  void forEachPart(const clang::Stmt *S, syntax::Visitor Visit) const {
    syntax::forEachDescendant(S, Facts.Directives, Visit);
  }

  template <class Set>
  bool mentions(const clang::Stmt *S, const Set &Names) const {
    bool Found = false;
    forEachPart(S, [&](const clang::Stmt *Part) {
      Found |= Names.contains(
          syntax::variableOf(dyn_cast<clang::DeclRefExpr>(Part)));
    });
    return Found;
  }

  void noteWrite(const clang::Expr *Target, bool IsVarying);
  void noteArguments(const clang::CallExpr *Call);
  bool isStatement(const clang::Stmt *S) const;
  std::optional<std::int64_t> offsetOf(const clang::Expr *E) const;

  const clang::ForStmt *Loop;
  const FunctionIndex &Index;
  const SourceFacts &Facts;
  /// Variables whose value depends on the counter.
  llvm::SmallPtrSet<const clang::VarDecl *, 8> Varying;
};

} // namespace acccc::lowering

#endif
