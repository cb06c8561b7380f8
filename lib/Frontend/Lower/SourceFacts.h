#ifndef ACCCC_FRONTEND_LOWER_SOURCEFACTS_H
#define ACCCC_FRONTEND_LOWER_SOURCEFACTS_H

#include "Frontend/Lower/FunctionIndex.h"
#include "Frontend/Lower/SourceLiveness.h"

#include <map>

namespace acccc::lowering {

/// Where an address can get to from the function that has it.
struct Reach {
  /// Into memory, or into code that cannot be followed.
  bool Escapes = false;
  bool IsReturned = false;
  /// With another address, or subtracted from one.
  bool IsCompared = false;
  /// The function's pointers and references that may hold it.
  llvm::SmallSetVector<const clang::VarDecl *, 4> Holders;

  bool leavesFunction() const { return Escapes || IsReturned; }
};

/// What the code around a fragment says about it. Each answer is worked out on
/// first request, and kept for the translation unit.
class SourceFacts {
public:
  SourceFacts(clang::ASTContext &Context, const DirectiveIndex &Directives)
      : Context(Context), Directives(Directives) {}

  const FunctionIndex &indexOf(const clang::FunctionDecl *F);
  const SourceLiveness &livenessOf(const clang::FunctionDecl *F);

  /// For the address of V, or of what a reference V refers to.
  const Reach &reachOfAddress(const clang::FunctionDecl *F,
                              const clang::VarDecl *V);
  /// For the value of the pointer V; null stands for `this`.
  const Reach &reachOfValue(const clang::FunctionDecl *F,
                            const clang::VarDecl *V);
  /// Whether, just before At, anything else may hold the address that R is for.
  bool isShared(const Reach &R, const clang::FunctionDecl *F,
                const clang::Stmt *At);

  /// The number of a declared object among the origins of pointers.
  unsigned originOf(const clang::VarDecl *Object);
  /// See Variable::Origins.
  std::vector<unsigned> originsOf(const clang::FunctionDecl *F,
                                  const clang::VarDecl *Pointer);

  /// Whether F's result depends on its arithmetic arguments alone, and the call
  /// has no other effect.
  bool isPure(const clang::FunctionDecl *F);
  /// Whether F is a function of the maths library or a bit operation.
  bool isMaths(const clang::FunctionDecl *F) const;

  clang::ASTContext &Context;
  const DirectiveIndex &Directives;

private:
  friend class OriginSearch;
  using Subject =
      std::tuple<const clang::FunctionDecl *, const clang::VarDecl *, bool>;

  const Reach &reachOf(const Subject &Key);
  unsigned numberOrigin(const void *Site);

  std::map<const clang::FunctionDecl *, FunctionIndex> Indexes;
  std::map<const clang::FunctionDecl *, SourceLiveness> Liveness;
  std::map<Subject, Reach> Reaches;
  llvm::DenseMap<const void *, unsigned> OriginNumbers;
  llvm::DenseMap<const clang::VarDecl *, std::vector<unsigned>> Origins;
  llvm::DenseMap<const clang::FunctionDecl *, bool> Purity;
};

} // namespace acccc::lowering

#endif
