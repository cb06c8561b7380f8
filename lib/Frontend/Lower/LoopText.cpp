#include "Frontend/Lower/LoopText.h"

#include "Frontend/Pragma/AtomicStatement.h"

namespace acccc::lowering {

using llvm::dyn_cast;
using llvm::isa;

std::pair<const clang::VarDecl *, bool> rootOf(const clang::Expr *E) {
  for (bool IsIndirect = false;;) {
    E = E->IgnoreParenCasts();
    if (const auto *Member = dyn_cast<clang::MemberExpr>(E)) {
      E = Member->getBase();
      continue;
    }
    const auto *Element = dyn_cast<clang::ArraySubscriptExpr>(E);
    const auto *Unary = dyn_cast<clang::UnaryOperator>(E);
    const auto *Call = dyn_cast<clang::CallExpr>(E);
    if (Element)
      E = Element->getBase();
    else if (Unary)
      E = Unary->getSubExpr();
    else if (Call && syntax::objectOf(Call))
      E = syntax::objectOf(Call);
    else
      return {syntax::variableOf(E), IsIndirect};
    IsIndirect = true;
  }
}

LoopStart startOf(const clang::ForStmt *Loop) {
  const clang::Stmt *Init = Loop->getInit();
  if (const auto *Assignment =
          llvm::dyn_cast_or_null<clang::BinaryOperator>(Init);
      Assignment && Assignment->getOpcode() == clang::BO_Assign)
    return {syntax::variableOf(Assignment->getLHS()), Assignment->getRHS()};
  const auto *Declaration = llvm::dyn_cast_or_null<clang::DeclStmt>(Init);
  const auto *V = Declaration && Declaration->isSingleDecl()
                      ? dyn_cast<clang::VarDecl>(Declaration->getSingleDecl())
                      : nullptr;
  if (V && V->hasInit() && V->getInitStyle() == clang::VarDecl::CInit)
    return {V, V->getInit()};
  return {};
}

std::int64_t stepOf(const clang::ForStmt *Loop,
                    const clang::ASTContext &Context) {
  if (const auto *One = dyn_cast<clang::UnaryOperator>(Loop->getInc()))
    return One->isIncrementOp() ? 1 : -1;
  const auto *Update = llvm::cast<clang::BinaryOperator>(Loop->getInc());
  const std::int64_t Size =
      syntax::integerOf(Update->getRHS(), Context).value_or(0);
  return Update->getOpcode() == clang::BO_SubAssign ? -Size : Size;
}

LoopText::LoopText(const clang::ForStmt *Loop, const FunctionIndex &Index,
                   const SourceFacts &Facts)
    : Counter(startOf(Loop).Counter), Loop(Loop), Index(Index), Facts(Facts) {
  if (Counter)
    Varying.insert(Counter);
  const AtomicStatement None;
  const AtomicStatement *Atomic = &None;
  forEachPart(Loop->getBody(), [&](const clang::Stmt *S) {
    if (const auto *Declarations = dyn_cast<clang::DeclStmt>(S))
      for (const clang::Decl *D : Declarations->decls())
        if (const auto *V = dyn_cast<clang::VarDecl>(D);
            V && V->hasLocalStorage()) {
          Locals.insert(V);
          if (V->hasInit() && mentions(V->getInit(), Varying))
            Varying.insert(V);
        }
    if (const AttachedDirective *Marker = Facts.Directives.find(S);
        Marker && Marker->Atomic)
      Atomic = Marker->Atomic.get();
    if (const clang::Expr *Target = syntax::targetOf(S);
        Target && S != Atomic->Change)
      noteWrite(Target, Target == Atomic->Capture || mentions(S, Varying));
    else if (const auto *Call = dyn_cast<clang::CallExpr>(S))
      noteArguments(Call);
  });
}

void LoopText::noteWrite(const clang::Expr *Target, bool IsVarying) {
  const auto [Root, IsIndirect] = rootOf(Target);
  if (IsIndirect || !syntax::variableOf(Target))
    Stores.push_back(Target);
  else if (!Locals.contains(Root))
    Written.insert(Root);
  if (IsVarying && syntax::variableOf(Target))
    Varying.insert(Root);
}

/// A callee may write a scalar that it is given the address of.
void LoopText::noteArguments(const clang::CallExpr *Call) {
  for (const clang::Expr *Argument : Call->arguments()) {
    if (const auto *Unary =
            dyn_cast<clang::UnaryOperator>(Argument->IgnoreParens());
        Unary && Unary->getOpcode() == clang::UO_AddrOf)
      Argument = Unary->getSubExpr();
    if (Argument->isLValue() && syntax::variableOf(Argument) &&
        Argument->getType()->isArithmeticType() &&
        !Argument->getType().isConstQualified())
      noteWrite(Argument, true);
  }
  if (const auto *Operator = dyn_cast<clang::CXXOperatorCallExpr>(Call);
      Operator && Operator->isAssignmentOp())
    noteWrite(Operator->getArg(0), mentions(Call, Varying));
}

bool LoopText::isInvariant(const clang::Expr *E) const {
  bool IsPlain = true;
  forEachPart(E, [&](const clang::Stmt *S) {
    const auto *Call = dyn_cast<clang::CallExpr>(S);
    const auto *Method = llvm::dyn_cast_or_null<clang::CXXMethodDecl>(
        Call ? Call->getDirectCallee() : nullptr);
    IsPlain &= !Call || (Method && Method->isConst());
  });
  return IsPlain && !E->HasSideEffects(Facts.Context, false) &&
         !mentions(E, Written) && !mentions(E, Varying);
}

bool LoopText::isCanonical() const {
  const auto *Test = dyn_cast<clang::BinaryOperator>(Loop->getCond());
  const clang::Expr *Step = Loop->getInc();
  if (!Test || Written.contains(Counter) ||
      syntax::variableOf(Test->getLHS()) != Counter ||
      Test->getLHS()->getType()->isFloatingType() ||
      !isInvariant(Test->getRHS()) ||
      syntax::variableOf(syntax::targetOf(Step)) != Counter)
    return false;
  // OpenMP converts the bound to the counter's type, where C does the
  // reverse.
  if (Counter->getType()->isSignedIntegerType() &&
      !Test->getLHS()->getType()->isSignedIntegerType() &&
      Test->getOpcode() != clang::BO_LT)
    return false;
  const bool IsUpward =
      Test->getOpcode() == clang::BO_LT || Test->getOpcode() == clang::BO_LE;
  if (const auto *Unit = dyn_cast<clang::UnaryOperator>(Step))
    return Test->getOpcode() == clang::BO_NE ||
           (Test->isRelationalOp() && Unit->isIncrementOp() == IsUpward);
  const auto *Update = llvm::cast<clang::BinaryOperator>(Step);
  const auto Amount = Update->getRHS()->getIntegerConstantExpr(Facts.Context);
  return Test->isRelationalOp() && isInvariant(Update->getRHS()) &&
         Update->getRHS()->getType()->isIntegerType() &&
         (!Amount || Amount->isStrictlyPositive()) &&
         Update->getOpcode() ==
             (IsUpward ? clang::BO_AddAssign : clang::BO_SubAssign);
}

bool LoopText::isSummed(const clang::VarDecl *V) const {
  const clang::QualType Ty = V->getType();
  if (!Ty->isArithmeticType() || Ty->isBooleanType() || Ty->isEnumeralType())
    return false;
  int OtherUses = 0;
  forEachPart(Loop->getBody(), [&](const clang::Stmt *S) {
    OtherUses += syntax::variableOf(dyn_cast<clang::DeclRefExpr>(S)) == V;
    const auto *Update = dyn_cast<clang::BinaryOperator>(S);
    const bool Adds =
        !Update ||
        (llvm::is_contained({clang::BO_AddAssign, clang::BO_SubAssign},
                            Update->getOpcode()) &&
         (Ty->isFloatingType() ||
          Update->getRHS()->getType()->isIntegerType()));
    OtherUses -=
        syntax::variableOf(syntax::targetOf(S)) == V && Adds && isStatement(S);
  });
  return OtherUses == 0;
}

bool LoopText::isStatement(const clang::Stmt *S) const {
  const clang::Stmt *Parent = Index.parentOf(S);
  if (isa<clang::FullExpr>(Parent))
    return isStatement(Parent);
  if (const auto *If = dyn_cast<clang::IfStmt>(Parent))
    return If->getCond() != S;
  if (const auto *For = dyn_cast<clang::ForStmt>(Parent))
    return For->getBody() == S;
  return isa<clang::CompoundStmt>(Parent) &&
         !isa<clang::StmtExpr>(Index.parentOf(Parent));
}

/// The constant c, if E is the counter plus c.
std::optional<std::int64_t> LoopText::offsetOf(const clang::Expr *E) const {
  if (syntax::variableOf(E) == Counter)
    return 0;
  const auto *Sum = dyn_cast<clang::BinaryOperator>(E->IgnoreParenImpCasts());
  if (!Sum || !Sum->isAdditiveOp() ||
      syntax::variableOf(Sum->getLHS()) != Counter)
    return std::nullopt;
  const std::optional<std::int64_t> Amount =
      syntax::integerOf(Sum->getRHS(), Facts.Context);
  return Amount && Sum->getOpcode() == clang::BO_Sub ? -*Amount : Amount;
}

bool LoopText::areNeighbours(const clang::Expr *X, const clang::Expr *Y) const {
  const std::int64_t Step = stepOf(Loop, Facts.Context);
  bool Found = false;
  while (Step != 0) {
    const auto *A =
        dyn_cast<clang::ArraySubscriptExpr>(X->IgnoreParenImpCasts());
    const auto *B =
        dyn_cast<clang::ArraySubscriptExpr>(Y->IgnoreParenImpCasts());
    if (!A || !B)
      return Found && !A && !B &&
             syntax::textOf(X, Facts.Context) ==
                 syntax::textOf(Y, Facts.Context);
    const std::optional<std::int64_t> Mine = offsetOf(A->getIdx());
    const std::optional<std::int64_t> Theirs = offsetOf(B->getIdx());
    if (Mine && Theirs && (*Mine == *Theirs || (*Mine - *Theirs) % Step != 0))
      break;
    Found |= Mine && Theirs;
    X = A->getBase();
    Y = B->getBase();
  }
  return false;
}

} // namespace acccc::lowering
