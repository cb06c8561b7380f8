#include "Frontend/Tasks/Devices/Origins.h"

#include "Frontend/Tasks/Items.h"
#include "Frontend/Tasks/Levels.h"
#include "Frontend/Tasks/Uses.h"

#include "clang/AST/ASTContext.h"
#include "clang/AST/ExprCXX.h"

using namespace clang;

namespace acccc {
namespace {

Origin originOfPointer(const clang::Expr *E) {
  E = E->IgnoreParenCasts();
  if (E->getType()->isArrayType())
    return originOfObject(E);
  if (!E->getType()->isPointerType())
    return {};
  if (const auto *Sum = dyn_cast<BinaryOperator>(E); Sum && Sum->isAdditiveOp())
    return originOfPointer(Sum->getLHS()->getType()->isPointerType()
                               ? Sum->getLHS()
                               : Sum->getRHS());
  const auto *Unary = dyn_cast<UnaryOperator>(E);
  if (Unary && Unary->getOpcode() == UO_AddrOf)
    return originOfObject(Unary->getSubExpr());
  return {.Start = E, .IsPointer = true};
}

/// The tokens of the directive that E stands for; none if it has others.
TokenRange tokensOf(const clang::Expr *E, const TaskSite &Site,
                    const TaskItem &Item) {
  const TokenRange All = Site.syntax().Operands[Item.Base].Tokens;
  const auto PositionOf = [&](SourceLocation Where) {
    unsigned At = All.Begin;
    while (At != All.End && Site.Source->Places[At] != Where)
      ++At;
    return At;
  };
  const unsigned First = PositionOf(E->getBeginLoc());
  const unsigned Last = PositionOf(E->getEndLoc());
  return First <= Last && Last != All.End ? TokenRange{First, Last + 1}
                                          : TokenRange();
}

} // namespace

bool Origin::isSameAs(const Origin &Other, const ASTContext &Context) const {
  return Start && Other.Start && IsPointer == Other.IsPointer &&
         isSameExpression(Start, Other.Start, Context);
}

Origin originOfObject(const clang::Expr *Lvalue) {
  const clang::Expr *E = Lvalue->IgnoreParenImpCasts();
  if (const auto *Member = dyn_cast<MemberExpr>(E);
      Member && !declarationNamedBy(E))
    return Member->isArrow() ? originOfPointer(Member->getBase())
                             : originOfObject(Member->getBase());
  if (const auto *Subscript = dyn_cast<ArraySubscriptExpr>(E))
    return originOfPointer(Subscript->getBase());
  const auto *Unary = dyn_cast<UnaryOperator>(E);
  if (Unary && Unary->getOpcode() == UO_Deref)
    return originOfPointer(Unary->getSubExpr());
  return {.Start = E};
}

Origin originOfItem(const TaskSite &Site, const TaskAccess &Item) {
  const TaskItem &Syntax = *Item.Syntax;
  for (size_t Step = 0; Step < Syntax.Steps.size(); ++Step) {
    const ItemLevel Level = levelOf(Site, Syntax, Step);
    const bool IsArrow =
        Site.syntax().Tokens[Syntax.Steps[Step].Tokens.Begin].Text == "->";
    if (IsArrow || Level == ItemLevel::Contiguous ||
        Level == ItemLevel::Indexed ||
        (Level == ItemLevel::Pointer && Step != 0))
      return {};
  }
  return Syntax.Shape.empty() && Syntax.Steps.empty()
             ? originOfObject(Item.Base)
             : originOfPointer(Item.Base);
}

std::string repeatOrigin(const TaskSite &Site, const TaskAccess &Item) {
  const auto [Start, IsPointer] = originOfItem(Site, Item);
  if (!Start || anyDescendant(Start, hasEffect))
    return "";
  const TokenRange Tokens = tokensOf(Start, Site, *Item.Syntax);
  if (Tokens.empty())
    return "";
  return (IsPointer ? "(" : "__builtin_addressof(") +
         Site.syntax().codeOf(Tokens) + ")";
}

const ValueDecl *holderOf(const clang::Expr *E) {
  const auto [Start, IsPointer] = originOfObject(E);
  return Start && !IsPointer ? declarationNamedBy(Start) : nullptr;
}

std::vector<const TaskAccess *> copiedItems(const TaskSite &Site) {
  std::vector<const TaskAccess *> Items;
  for (const TaskAccess &Item : Site.Accesses)
    if (Site.CopiesDependences && !Item.isWeak())
      Items.push_back(&Item);
  llvm::append_range(Items, llvm::make_pointer_range(Site.Copies));
  return Items;
}

bool isHostResident(const TaskSite &Site, const TaskAccess &Item) {
  if (const auto [Start, IsPointer] = originOfItem(Site, Item);
      Start && !IsPointer && declarationNamedBy(Start) &&
      Start->getType()->isScalarType())
    return true;
  const clang::Expr *E = Item.Base->IgnoreParenImpCasts();
  if (!Item.Syntax->Shape.empty() || !Item.Syntax->Steps.empty() ||
      E->getType()->isArrayType())
    return false;
  while (!declarationNamedBy(E)) {
    const auto *Member = dyn_cast<MemberExpr>(E);
    if (!Member || Member->isArrow())
      return false;
    E = Member->getBase()->IgnoreParenImpCasts();
  }
  return true;
}

} // namespace acccc
