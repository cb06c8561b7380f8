#include "Frontend/Tasks/Functions/Forms.h"

#include "Frontend/Lower/Syntax.h"
#include "Frontend/Tasks/Kernels/Keywords.h"

using namespace clang;

namespace acccc {
namespace {

const clang::Expr *written(const clang::Expr *Argument) {
  if (const auto *Default = dyn_cast<CXXDefaultArgExpr>(Argument))
    Argument = Default->getExpr();
  if (const auto *Full = dyn_cast<FullExpr>(Argument))
    Argument = Full->getSubExpr();
  return Argument;
}

/// The temporary that E is, or is a part of; else null.
const clang::Expr *temporaryBehind(const clang::Expr *E) {
  while (!isa<MaterializeTemporaryExpr>(E)) {
    const auto *Member = dyn_cast<MemberExpr>(E);
    if (const auto *Cast = dyn_cast<CastExpr>(E); Cast && Cast->isGLValue())
      E = Cast->getSubExpr();
    else if (Member && !Member->isArrow())
      E = Member->getBase();
    else if (const auto *Call = dyn_cast<CallExpr>(E);
             Call && Call->isCallToStdMove())
      E = Call->getArg(0);
    else if (E != E->IgnoreParens())
      E = E->IgnoreParens();
    else
      return nullptr;
  }
  return E;
}

/// Whether S makes a temporary that owns memory, such as a string.
bool makesOwner(const clang::Stmt *S) {
  if (!S || isa<LambdaExpr>(S))
    return false;
  const auto *Temporary = dyn_cast<MaterializeTemporaryExpr>(S);
  return (Temporary && (Temporary->getType().isDestructedType() ||
                        Temporary->getType()->isArrayType())) ||
         llvm::any_of(S->children(), makesOwner);
}

/// Whether the result of a call or a constructor may refer to a temporary that
/// it takes by reference, as that of `std::min(i + 1, n)` does.
bool takesTemporary(const clang::Expr *E) {
  const auto IsTemporary = [](const clang::Expr *Argument) {
    return temporaryBehind(written(Argument)) != nullptr;
  };
  if (const auto *Made = dyn_cast<CXXConstructExpr>(E))
    return !Made->getConstructor()->isCopyOrMoveConstructor() &&
           llvm::any_of(Made->arguments(), IsTemporary);
  const auto *Call = dyn_cast<CallExpr>(E);
  if (!Call || Call->isCallToStdMove())
    return false;
  // What an iterator or a view gives outlives it.
  const auto *Method = dyn_cast_or_null<CXXMethodDecl>(Call->getCalleeDecl());
  const QualType Given =
      Call->isGLValue() ? Call->getType() : Call->getType()->getPointeeType();
  const clang::Expr *Object = syntax::objectOf(Call);
  return llvm::any_of(syntax::argumentsOf(Call), IsTemporary) ||
         (Object && Method && !Given.isNull() &&
          (!Method->isConst() || Given.isConstQualified()) &&
          IsTemporary(Object));
}

/// A number keeps no hold on what it was computed from.
bool lendsTemporary(const clang::Stmt *S) {
  const auto *E = dyn_cast_or_null<clang::Expr>(S);
  if (!E || isa<LambdaExpr>(E) ||
      (E->isPRValue() && E->getType()->isArithmeticType()))
    return false;
  return takesTemporary(E) || llvm::any_of(E->children(), lendsTemporary);
}

/// A pointer, a reference, or a view such as a span.
bool mayBorrow(QualType Parameter) {
  return Parameter->isPointerOrReferenceType() ||
         (Parameter->isRecordType() && !Parameter.isDestructedType());
}

bool canBeKept(QualType Type) {
  const CXXRecordDecl *Class = Type->getAsCXXRecordDecl();
  if (!Class)
    return !Type->isArrayType();
  return Class->hasSimpleMoveConstructor() ||
         Class->hasSimpleCopyConstructor() ||
         llvm::any_of(Class->ctors(), [](const CXXConstructorDecl *C) {
           return C->isCopyOrMoveConstructor() && !C->isDeleted() &&
                  C->getAccess() == AS_public;
         });
}

/// Whether the parameters up to this one are the same in every instantiation.
bool hasFixedPlace(const FunctionDecl &Declared, unsigned Position) {
  return llvm::none_of(
      Declared.parameters().take_front(Position + 1),
      [](const ParmVarDecl *P) { return P->isParameterPack(); });
}

} // namespace

const clang::Expr *namedCallee(const CallExpr &Call) {
  if (isLaunch(Call))
    return nullptr;
  const clang::Expr *E = Call.getCallee();
  while (isa<ParenExpr, ImplicitCastExpr>(E))
    E = cast<clang::Expr>(*E->child_begin());
  return Call.getDirectCallee() && isa<DeclRefExpr, MemberExpr>(E) ? E
                                                                   : nullptr;
}

CallForm formOf(const CallExpr &Call, const FunctionTask &Task,
                Diagnoser &Diags) {
  const FunctionDecl &Callee = *Call.getDirectCallee();
  CallForm Form;
  const auto Wait = [&](const clang::Expr *Culprit) {
    Form.Waits = true;
    const SourceLocation Where = isa<CXXDefaultArgExpr>(Culprit)
                                     ? Call.getExprLoc()
                                     : Culprit->getBeginLoc();
    Diags.warn({.Kind = RemarkKind::TemporaryAwaited,
                .Where = {.Handle = Where.getRawEncoding()},
                .Arguments = {Callee.getNameAsString()}});
  };
  const auto *Member = dyn_cast<MemberExpr>(namedCallee(Call));
  if (const auto *Method = dyn_cast<CXXMethodDecl>(&Callee))
    Form.IsQualified = Member && Member->hasQualifier() && Method->isVirtual();
  if (const clang::Expr *Object = syntax::objectOf(&Call);
      Object &&
      (temporaryBehind(Object) || makesOwner(Object) || lendsTemporary(Object)))
    Wait(Object);

  for (const auto [Position, Argument, Parameter] : llvm::enumerate(
           syntax::argumentsOf(&Call).take_front(Callee.getNumParams()),
           Callee.parameters())) {
    const QualType Type = Parameter->getType();
    const clang::Expr *Temporary =
        Type->isReferenceType() ? temporaryBehind(written(Argument)) : nullptr;
    const bool IsKept = Temporary && hasFixedPlace(*Task.Declared, Position) &&
                        ASTContext::hasSameUnqualifiedType(
                            Temporary->getType(), Type.getNonReferenceType()) &&
                        canBeKept(Temporary->getType());
    if (IsKept)
      Form.Temporaries.insert(Position);
    const bool Borrows =
        mayBorrow(IsKept ? Temporary->getType() : Type) &&
        (makesOwner(written(Argument)) || lendsTemporary(written(Argument)));
    if ((Temporary && !IsKept) || Borrows)
      Wait(Argument);
  }
  return Form;
}

} // namespace acccc
