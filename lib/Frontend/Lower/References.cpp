// What loads and stores are called in remarks, and which types they may alias.

#include "Frontend/Lower/Builder.h"
#include "Frontend/Lower/Task.h"

#include "clang/AST/Attr.h"

namespace acccc::lowering {
namespace {

using llvm::dyn_cast;

/// The operand that leads to the array or pointer behind E, or null.
const clang::Expr *towardsBase(const clang::Expr *E) {
  if (const auto *Element = dyn_cast<clang::ArraySubscriptExpr>(E))
    return Element->getBase();
  if (const auto *Cast = dyn_cast<clang::CastExpr>(E))
    return Cast->getSubExpr();
  if (const auto *Unary = dyn_cast<clang::UnaryOperator>(E))
    return Unary->getSubExpr();
  if (const auto *Made = dyn_cast<clang::MaterializeTemporaryExpr>(E))
    return Made->getSubExpr();
  const auto *Binary = dyn_cast<clang::BinaryOperator>(E);
  if (!Binary)
    return nullptr;
  return Binary->isAssignmentOp() ||
                 Binary->getLHS()->getType()->isPointerType()
             ? Binary->getLHS()
             : Binary->getRHS();
}

/// Whether Member belongs to an array's element, or lies deeper within one. A
/// pointer down there leads to other data, which needs a name of its own.
bool isInElement(const clang::MemberExpr *Member) {
  const clang::Expr *Base = Member->getBase()->IgnoreParenImpCasts();
  if (const auto *Outer = dyn_cast<clang::MemberExpr>(Base))
    return !Member->getType()->isPointerType() && !Member->isArrow() &&
           isInElement(Outer);
  return llvm::isa<clang::ArraySubscriptExpr, clang::CXXOperatorCallExpr>(Base);
}

bool mayAliasAnything(clang::QualType Ty) {
  if (const clang::TagDecl *Tag = Ty->getAsTagDecl();
      Tag && Tag->hasAttr<clang::MayAliasAttr>())
    return true;
  for (; const auto *Name = Ty->getAs<clang::TypedefType>();
       Ty = Name->desugar())
    if (Name->getDecl()->hasAttr<clang::MayAliasAttr>())
      return true;
  return false;
}

/// Whether the way to E shows that its memory has other types too, or may
/// not be aligned.
bool isPunned(const clang::Expr *E) {
  while (E) {
    E = syntax::unwrapped(E);
    if (mayAliasAnything(E->getType()))
      return true;
    if (const auto *Member = dyn_cast<clang::MemberExpr>(E)) {
      const auto *Field = dyn_cast<clang::FieldDecl>(Member->getMemberDecl());
      if (Field && (Field->getParent()->isUnion() || isPacked(Field)))
        return true;
      E = Member->getBase();
      continue;
    }
    const auto *Cast = dyn_cast<clang::CastExpr>(E);
    if (Cast && Cast->getCastKind() == clang::CK_LValueToRValue)
      return false;
    if (Cast && Cast->getCastKind() == clang::CK_BitCast &&
        !Cast->getSubExpr()->getType()->isVoidPointerType() &&
        !Cast->getSubExpr()->getType()->getPointeeType()->isArrayType() &&
        !Cast->getType()->getPointeeType()->isArrayType())
      return true;
    E = towardsBase(E);
  }
  return false;
}

} // namespace

Place untyped(Place P) {
  if (P.Source && !P.Source->IsUntyped) {
    Reference Changed = *P.Source;
    Changed.IsUntyped = true;
    P.Source = std::make_shared<const Reference>(std::move(Changed));
  }
  return P;
}

std::shared_ptr<const Reference> Builder::accessOf(const Place &P,
                                                   Type Ty) const {
  Reference Access = *P.Source;
  Access.IsUntyped |= (Ty.Bytes == 1 && Ty != BoolType) || !Opts.StrictAliasing;
  if (Access.Name == "this")
    Access.Name = "*this";
  auto Made = std::make_shared<const Reference>(std::move(Access));
  if (Task && Frames.back().UserCall)
    Task->Out.Model.OfLibrary.insert(Made);
  return Made;
}

Place Builder::placeAt(Expr Address, const std::string &Name) {
  return {.Address = std::move(Address),
          .Source = std::make_shared<const Reference>(
              Reference{.Text = Name, .Name = Name, .Where = Here})};
}

std::shared_ptr<const Reference> Builder::describe(const clang::Expr *E,
                                                   bool IsUntyped) {
  const auto *Written = llvm::dyn_cast_or_null<clang::Expr>(frame().UserCall);
  Reference Result{.Name = nameOf(E),
                   .Where = spanAt(E),
                   .IsUntyped = IsUntyped || isPunned(E)};
  // In the library's `s += x`, an access is to one side or the other.
  if (const auto *Update =
          llvm::dyn_cast_or_null<clang::CXXOperatorCallExpr>(Written);
      Update && Update->isAssignmentOp())
    Written = Update->getArg(Result.Name == frame().Subject ? 0 : 1);
  const clang::VarDecl *V = syntax::variableOf(towardsBase(E));
  if (E->getBeginLoc().isInvalid() || (V && V->isImplicit()))
    Result.Text = Result.Name;
  else
    Result.Text = syntax::textOf(Written ? Written : E, Context);
  return std::make_shared<const Reference>(std::move(Result));
}

std::string Builder::nameOf(const clang::Expr *E) {
  E = syntax::unwrapped(E);
  if (const auto *Name = dyn_cast<clang::DeclRefExpr>(E)) {
    const auto Alias = frame().Aliases.find(Name->getDecl());
    if (Alias != frame().Aliases.end())
      return Alias->second;
    return frame().UserCall ? frame().Subject
                            : Name->getDecl()->getNameAsString();
  }
  if (llvm::isa<clang::CXXThisExpr>(E))
    return frame().Self.Source && !captureOf(nullptr)
               ? frame().Self.Source->Name
               : "this";
  if (const auto *Member = dyn_cast<clang::MemberExpr>(E))
    return nameOfMember(Member);
  const clang::Expr *Inner = towardsBase(E);
  if (const auto *Choice = dyn_cast<clang::ConditionalOperator>(E))
    Inner = Choice->getTrueExpr();
  else if (const auto *Copy = dyn_cast<clang::CXXConstructExpr>(E))
    Inner = Copy->getNumArgs() ? Copy->getArg(0) : nullptr;
  else if (const auto *Call = dyn_cast<clang::CallExpr>(E))
    return nameOfCall(Call);
  return Inner ? nameOf(Inner) : "temporary";
}

/// An accessor's result goes by the name of its object or first argument. Where
/// that says nothing, as in `at(i)`, it goes by what the accessor returns.
std::string Builder::nameOfCall(const clang::CallExpr *Call) {
  const clang::Expr *Object = syntax::objectOf(Call);
  if (!Object && Call->getNumArgs() != 0 &&
      (Call->getArg(0)->isGLValue() ||
       !Call->getArg(0)->getType()->isArithmeticType()))
    Object = Call->getArg(0);
  std::string Name = Object ? nameOf(Object) : "temporary";
  const auto Returned = ReturnedNames.find(Call);
  return Returned != ReturnedNames.end() && (!Object || Name == "this")
             ? Returned->second
             : Name;
}

/// A library's members mean nothing to the user, and a member of an array's
/// element goes by the array's name.
std::string Builder::nameOfMember(const clang::MemberExpr *Member) {
  const clang::Expr *Base = Member->getBase()->IgnoreParenImpCasts();
  std::string Whole = nameOf(Base);
  std::string Part = Member->getMemberDecl()->getNameAsString();
  if (frame().UserCall || Part.empty() || isInElement(Member))
    return Whole;
  if (Whole == "this")
    return Part;
  const bool IsArrow =
      Member->isArrow() && !llvm::isa<clang::CXXThisExpr>(Base);
  return Whole + (IsArrow ? "->" : ".") + Part;
}

} // namespace acccc::lowering
