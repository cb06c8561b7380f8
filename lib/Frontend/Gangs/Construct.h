#ifndef ACCCC_FRONTEND_GANGS_CONSTRUCT_H
#define ACCCC_FRONTEND_GANGS_CONSTRUCT_H

#include "Frontend/Lower/SourceFacts.h"
#include "Frontend/Pragma/Survey.h"

namespace acccc::gangs {

/// What a construct's text does with one variable.
struct Usage {
  std::vector<const clang::DeclRefExpr *> Names;
  /// The statements that assign the variable, or a part of it.
  std::vector<const clang::Stmt *> Writes;
  bool IsRead = false;
  /// Its address, or that of a part, goes somewhere.
  bool Escapes = false;

  bool mayChange() const { return Escapes || !Writes.empty(); }
};

/// A `parallel` or `serial` construct in one instantiation.
class Construct {
public:
  Construct(const RegionSite &Site, DirectiveIndex &Index,
            lowering::SourceFacts &Facts);

  const Directive &syntax() const { return Own.Source->Syntax; }
  const lowering::FunctionIndex &tree() const {
    return Facts.indexOf(Site.Function);
  }
  bool isInside(const clang::Stmt *S, const clang::Stmt *Outer) const;
  /// Null unless S is the marker of a directive that has an effect.
  AttachedDirective *directiveAt(const clang::Stmt *S) const;
  /// The markers of the loop directives around S, innermost first.
  std::vector<const clang::Stmt *> loopsAround(const clang::Stmt *S) const;
  /// Whether the gangs divide the iterations of this marker's loop.
  bool isSharedByGangs(const clang::Stmt *Marker) const;
  /// Takes the assertion from a marker's loop, and from those that it covers.
  void dropAssertion(const clang::Stmt *Marker) const;
  /// Whether an `atomic` directive guards V.
  bool isAtomic(const clang::VarDecl *V) const;
  /// The uses of V itself or, with IsSection, of the memory that it points to.
  Usage usageOf(const clang::VarDecl *V, bool IsSection = false) const;

  const RegionSite &Site;
  AttachedDirective &Own;
  lowering::SourceFacts &Facts;
  /// The markers of its directives, its own first.
  std::vector<const clang::Stmt *> Markers;
  /// All that its text names, and of those what it declares.
  llvm::MapVector<const clang::VarDecl *,
                  std::vector<const clang::DeclRefExpr *>>
      Variables;
  llvm::DenseSet<const clang::VarDecl *> Declared;

private:
  void follow(const clang::Expr *Object, Usage &Out) const;

  DirectiveIndex &Index;
};

/// Whether one of Items is V, or a section of it.
bool names(llvm::ArrayRef<ClauseItem> Items, const clang::VarDecl *V);

} // namespace acccc::gangs

#endif
