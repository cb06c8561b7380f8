#ifndef ACCCC_FRONTEND_LOWER_FUNCTIONINDEX_H
#define ACCCC_FRONTEND_LOWER_FUNCTIONINDEX_H

#include "Frontend/Lower/Syntax.h"

#include "llvm/ADT/MapVector.h"

namespace acccc::lowering {

/// Where a function's names are declared and used.
class FunctionIndex {
public:
  FunctionIndex(const clang::FunctionDecl *Function,
                const DirectiveIndex &Directives);

  /// Null for the body, and for a constructor's initialisers.
  const clang::Stmt *parentOf(const clang::Stmt *S) const {
    return Nodes.lookup(S).Parent;
  }
  /// The expressions that name D; for null, those that are `this`.
  llvm::ArrayRef<const clang::Expr *> usesOf(const clang::ValueDecl *D) const;
  /// The gotos to a label, and the expressions that take its address.
  unsigned mentionsOf(const clang::LabelDecl *Label) const {
    return LabelMentions.lookup(Label);
  }
  /// The parameters and local declarations, in order.
  auto declarations() const { return llvm::make_first_range(Scopes); }

  bool declares(const clang::NamedDecl *D) const { return Scopes.contains(D); }
  /// Whether V is an automatic variable of this very function.
  bool owns(const clang::VarDecl *V) const {
    return V->hasLocalStorage() && Scopes.contains(V);
  }
  /// Whether the local D is declared, and its block still open, just before At.
  bool isInScope(const clang::NamedDecl *D, const clang::Stmt *At) const;
  /// Whether, just before At, another local declaration has taken D's name.
  bool isHidden(const clang::NamedDecl *D, const clang::Stmt *At) const;

  /// Whether V is used other than by reading and assigning it by name.
  bool isAddressTaken(const clang::VarDecl *V) const {
    return AddressTaken.contains(V->getCanonicalDecl());
  }
  /// Whether V is an automatic scalar that keeps its first value.
  bool isUnchanging(const clang::VarDecl *V) const {
    return owns(V) && V->getType()->isScalarType() &&
           !V->getType().isVolatileQualified() && !Changed.contains(V);
  }

private:
  /// Statements are numbered in the order of the text.
  struct Node {
    const clang::Stmt *Parent = nullptr;
    unsigned Begin = 0;
    unsigned End = 0;
  };
  struct Scope {
    unsigned Begin = 0;
    /// Null for a parameter.
    const clang::Stmt *Block = nullptr;
  };

  void add(const clang::Stmt *S, const clang::Stmt *Parent);
  void addUse(const clang::DeclRefExpr *Use);
  void declare(const clang::Decl *D, Scope Where);
  const clang::Stmt *blockAround(const clang::Stmt *S) const;
  bool isUsedByName(const clang::Expr *E) const;

  const DirectiveIndex &Directives;
  llvm::DenseMap<const clang::Stmt *, Node> Nodes;
  llvm::MapVector<const clang::NamedDecl *, Scope> Scopes;
  llvm::DenseMap<clang::DeclarationName,
                 llvm::SmallVector<const clang::NamedDecl *, 1>>
      ByName;
  llvm::DenseMap<const clang::Decl *, llvm::SmallVector<const clang::Expr *, 2>>
      Uses;
  llvm::DenseMap<const clang::LabelDecl *, unsigned> LabelMentions;
  llvm::DenseSet<const clang::Decl *> AddressTaken;
  llvm::DenseSet<const clang::Decl *> Changed;
};

} // namespace acccc::lowering

#endif
