#include "Frontend/Data/Scalars.h"

#include "Frontend/Data/Sections.h"
#include "Frontend/Lower/Syntax.h"
#include "Frontend/Pragma/Reader.h"

using namespace clang;

namespace acccc {
namespace {

using enum ClauseKind;

/// A constant may have no address, and is the same everywhere.
bool canBeHeld(const ClauseItem &Item) {
  const VarDecl *Variable = syntax::variableOf(Item.Base);
  if (!Item.Dimensions.empty())
    return true;
  return !Item.Base->refersToBitField() &&
         !(Variable && (Variable->getStorageClass() == SC_Register ||
                        Variable->getType().isConstQualified()));
}

/// Whether S assigns Object or a member of it, or hands out its address.
bool changes(const clang::Stmt *S, const clang::Expr *Object) {
  if (!S)
    return false;
  const clang::Expr *Target = syntax::targetOf(S);
  if (const auto *Unary = dyn_cast<UnaryOperator>(S);
      Unary && Unary->getOpcode() == UO_AddrOf)
    Target = Unary->getSubExpr();
  while (Target) {
    if (isSameObject(Target, Object))
      return true;
    const auto *Member = dyn_cast<MemberExpr>(Target->IgnoreParenImpCasts());
    Target = Member ? Member->getBase() : nullptr;
  }
  return llvm::any_of(S->children(), [&](const clang::Stmt *Child) {
    return changes(Child, Object);
  });
}

/// Whether the region changes the item, and the host must not see that.
bool keepsChange(const ClauseItem &Item, const AttachedDirective &Region) {
  const auto ComesBack = [&](const ClauseItem &Other) {
    return Other.Name == Item.Name &&
           llvm::is_contained({Copy, CopyOut, Reduction}, Other.action());
  };
  return llvm::none_of(Region.Data, ComesBack) &&
         llvm::none_of(Region.Reductions, ComesBack) &&
         changes(Region.Body, Item.Base);
}

} // namespace

bool isScalarFollowed(const ClauseItem &Item, const AttachedDirective &In) {
  if (!canBeHeld(Item))
    return false;
  if (updatesData(Item.action()))
    return true;
  if (In.Spelling == Dialect::Legacy)
    return false;
  if (!In.IsRegion || Item.action() == Present)
    return true;
  return llvm::any_of(In.Data,
                      [&](const ClauseItem &Other) {
                        return Other.Name == Item.Name &&
                               changesMovement(*Other.From);
                      }) ||
         (Item.action() <= Create && keepsChange(Item, In));
}

void noteHeldScalars(const AttachedDirective &Directive,
                     DirectiveIndex &Index) {
  for (const ClauseItem &Item : Directive.Data) {
    const VarDecl *Variable = syntax::variableOf(Item.Base);
    // Another function may hold a global.
    if (Variable && Item.Size == ClauseItem::None && Item.Dimensions.empty() &&
        (Variable->hasGlobalStorage() ||
         (Item.action() <= Create && isScalarFollowed(Item, Directive))))
      Index.HeldScalars.insert(Variable->getCanonicalDecl());
  }
}

bool meansDeviceCopy(const VarDecl *Scalar, const RegionSite &Site,
                     const DirectiveIndex &Index) {
  if (!Index.HeldScalars.contains(Scalar->getCanonicalDecl()))
    return false;
  const AttachedDirective *Own = Index.find(Site.Root);
  if (!Own || !Own->Source || !Own->Source->Syntax.is(part::Parallel))
    return true;
  // There it is firstprivate, unless a clause in sight names it.
  const auto Names = [&](ArrayRef<ClauseItem> Items) {
    return llvm::any_of(Items, [&](const ClauseItem &Item) {
      return declaresSameEntity(syntax::variableOf(Item.Base), Scalar);
    });
  };
  bool IsReduced = false;
  syntax::forEachDescendant(Site.Root, Index, [&](const clang::Stmt *S) {
    const AttachedDirective *Inner = Index.find(S);
    // With no clause, the construct changes the original only to reduce into
    // it.
    IsReduced |=
        Inner
            ? Names(Inner->Reductions)
            : declaresSameEntity(syntax::variableOf(syntax::targetOf(S)),
                                 Scalar) &&
                  !llvm::is_contained(Own->Copied, Scalar->getCanonicalDecl());
  });
  return !Names(Own->Own) && !Names(Own->Private) &&
         (IsReduced || Names(Own->Data) ||
          llvm::any_of(Site.Enclosing, [&](const AttachedDirective *Outer) {
            return Names(Outer->Data);
          }));
}

bool meansHostValue(const clang::Expr *Use, const RegionSite &Site,
                    const DirectiveIndex &Index) {
  const VarDecl *Global = syntax::variableOf(Use);
  return Global && Global->hasGlobalStorage() &&
         Global->getType()->isArithmeticType() &&
         Index.HeldScalars.contains(Global->getCanonicalDecl()) &&
         !meansDeviceCopy(Global, Site, Index) && !changes(Site.Root, Use);
}

} // namespace acccc
