#ifndef ACCCC_FRONTEND_LOWER_SOURCELIVENESS_H
#define ACCCC_FRONTEND_LOWER_SOURCELIVENESS_H

#include "Frontend/Lower/FunctionIndex.h"

#include "llvm/ADT/BitVector.h"

namespace acccc::lowering {

/// Which automatic variables may yet be read by name, at each statement of a
/// function. Clang's own control-flow graph would not do: it takes a marker for
/// a switch.
class SourceLiveness {
public:
  SourceLiveness(const clang::Stmt *Body, const FunctionIndex &Index,
                 const DirectiveIndex &Directives);

  bool isLiveBefore(const clang::VarDecl *V, const clang::Stmt *S) const {
    return isIn(Before, V, S);
  }
  bool isLiveAfter(const clang::VarDecl *V, const clang::Stmt *S) const {
    return isIn(After, V, S);
  }

private:
  using Set = llvm::BitVector;
  using Sets = llvm::DenseMap<const clang::Stmt *, Set>;
  /// What is live where each kind of jump arrives.
  struct Exits {
    Set Break;
    Set Continue;
    Set Throw;
  };

  bool isIn(const Sets &Table, const clang::VarDecl *V,
            const clang::Stmt *S) const;
  Set arrivingAt(const clang::Stmt *S) const;
  void walk(const clang::Stmt *S, Set &Live, const Exits &To);
  void walkParts(const clang::Stmt *S, Set &Live, const Exits &To);
  void walkLoop(const clang::Stmt *Loop,
                std::initializer_list<const clang::Stmt *> Head,
                std::initializer_list<const clang::Stmt *> Body,
                const clang::Stmt *Step, Set &Live, const Exits &To);
  void walkSwitch(const clang::SwitchStmt *Switch, Set &Live, const Exits &To);
  void walkTry(const clang::CXXTryStmt *Try, Set &Live, const Exits &To);
  void walkExpression(const clang::Expr *E, Set &Live, const Exits &To);
  void addReads(const clang::Stmt *S, Set &Live, const Exits &To) const;
  void addClauseReads(const clang::Stmt *Marker,
                      const AttachedDirective &Directive, Set &Live,
                      const Exits &To) const;
  void noteEntry(const clang::Stmt *S, const Set &Live);
  void kill(const clang::Decl *D, Set &Live) const;

  const DirectiveIndex &Directives;
  llvm::DenseMap<const clang::Decl *, unsigned> Numbers;
  Sets Before;
  Sets After;
  /// For labels and the tops of loops, which a backward walk may meet too late.
  Sets Entries;
  bool HasGrown = true;
};

} // namespace acccc::lowering

#endif
