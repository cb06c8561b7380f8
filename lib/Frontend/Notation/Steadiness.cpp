#include "Frontend/Notation/Steadiness.h"

#include "clang/AST/ASTContext.h"
#include "clang/AST/ExprCXX.h"

using namespace clang;

namespace acccc::notation {
namespace {

/// Whether a variable that is an operand of S gives only its value, or is
/// changed there and then.
bool usesPlainly(const clang::Stmt *S) {
  if (const auto *Cast = dyn_cast<CastExpr>(S))
    return Cast->isPRValue();
  if (const auto *Op = dyn_cast<UnaryOperator>(S))
    return Op->getOpcode() != UO_AddrOf && Op->getOpcode() != UO_Extension;
  if (const auto *Op = dyn_cast<BinaryOperator>(S))
    return !Op->isCommaOp();
  return isa<ArraySubscriptExpr, UnaryExprOrTypeTraitExpr>(S);
}

} // namespace

bool Steadiness::isConstant(Node E) const {
  if (const auto *Name = dyn_cast<DeclRefExpr>(E);
      Name && isa<NonTypeTemplateParmDecl, EnumConstantDecl>(Name->getDecl()))
    return true;
  return !E->isValueDependent() && E->getType()->isScalarType() &&
         (E->isPRValue() ? E->isEvaluatable(Context)
                         : constantOf(E, Context).has_value());
}

void Steadiness::noteReached(const clang::Stmt *S, bool IsPlainUse) {
  if (const auto *Name = dyn_cast<DeclRefExpr>(S);
      Name && (!IsPlainUse || Name->refersToEnclosingVariableOrCapture()))
    Reached.insert(Name->getDecl());
  if (const auto *Block = dyn_cast<BlockExpr>(S))
    noteReached(Block->getBody(), false);
  for (const clang::Stmt *Child : S->children())
    if (Child)
      noteReached(Child, isa<ParenExpr>(S) ? IsPlainUse : usesPlainly(S));
}

bool Steadiness::isUnreachable(const VarDecl &V) {
  const QualType Ty = V.getType();
  if (!Ty->isScalarType() || Ty.isVolatileQualified())
    return false;
  if (Ty.isConstQualified())
    return true;
  const auto *Function = dyn_cast<FunctionDecl>(V.getDeclContext());
  // A constructor's initialisers are outside its body.
  if (!V.hasLocalStorage() || !Function || !Function->getBody() ||
      (isa<CXXConstructorDecl>(Function) && isa<ParmVarDecl>(V)))
    return false;
  if (Scanned.insert(Function->getBody()).second)
    noteReached(Function->getBody(), false);
  return !Reached.contains(&V);
}

bool Steadiness::readsOnlyUnreachable(Node E) {
  E = E->IgnoreParenImpCasts();
  if (isConstant(E))
    return true;
  if (const auto *Name = dyn_cast<DeclRefExpr>(E)) {
    const auto *V = dyn_cast<VarDecl>(Name->getDecl());
    return V && isUnreachable(*V);
  }
  const auto *Unary = dyn_cast<UnaryOperator>(E);
  const auto *Binary = dyn_cast<BinaryOperator>(E);
  const bool IsArithmetic = (Unary && Unary->isArithmeticOp()) ||
                            (Binary && !Binary->isAssignmentOp() &&
                             !Binary->isCommaOp() && !Binary->isPtrMemOp()) ||
                            isa<CStyleCastExpr>(E);
  return IsArithmetic && E->getType()->isScalarType() &&
         llvm::all_of(operandsOf(E), [&](Node Operand) {
           return readsOnlyUnreachable(Operand);
         });
}

} // namespace acccc::notation
