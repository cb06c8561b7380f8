#ifndef ACCCC_FRONTEND_DATA_SECTIONS_H
#define ACCCC_FRONTEND_DATA_SECTIONS_H

#include "Frontend/AttachedDirective.h"

#include "clang/AST/Type.h"

namespace acccc {

/// The type as it was declared: an array parameter keeps its extent.
clang::QualType declaredType(const clang::Expr *E);
/// The elements of a library container that has `data()`; else null.
clang::QualType contentsOf(clang::QualType Container);
ClauseItem::Extent extentOf(const ClauseItem &Item,
                            const clang::ASTContext &Context);

/// Whether two expressions name the same variable, member or element.
bool isSameObject(const clang::Expr *A, const clang::Expr *B);
/// Whether a data clause has `zero`, or `always` in any form.
bool changesMovement(const Clause &C);

/// One item of a data clause, in the terms of <acccc/sections.h>.
struct SectionText {
  /// An expression for the first element of the array.
  std::string Base;
  /// Initialisers of `struct acccc_axis`, which call that element's address
  /// `acccc_base`.
  std::vector<std::string> Axes;
  /// The section chosen, as remarks show it.
  std::string Shown;
  /// A constant bound had to give way, and not only for the legacy habit of
  /// writing one element too many.
  bool IsCut = false;
  /// The extent of this array parameter must be kept, on entry to its function,
  /// in the variable that extentVariable() names.
  const clang::ParmVarDecl *NeedsExtent = nullptr;
};

SectionText describeSection(const ClauseItem &Item, const AttachedDirective &In,
                            const clang::ASTContext &Context);
std::string extentVariable(const clang::ParmVarDecl &Array);

} // namespace acccc

#endif
