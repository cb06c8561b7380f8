#include "Frontend/Lower/InPlace.h"

#include "llvm/ADT/StringExtras.h"

namespace acccc {
namespace {

using llvm::dyn_cast;
using llvm::isa;

/// The variable at the root of an lvalue, and whether a subscript, pointer or
/// call lies between them.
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

class InPlacePlanner {
public:
  InPlacePlanner(const clang::ForStmt *Loop,
                 const clang::FunctionDecl *Function, SourceFacts &Facts,
                 const Options &Opts)
      : Loop(Loop), Function(Function), Facts(Facts), Opts(Opts),
        Index(Facts.indexOf(Function)), Liveness(Facts.livenessOf(Function)) {}

  std::optional<InPlaceLoop> plan(const AttachedDirective *Directive,
                                  LoopSchedule::Claim Assertion) {
    if (!findCounter() || jumpsOut(Loop->getBody(), false) ||
        namesTheUnshareable())
      return std::nullopt;
    survey();
    if (!isCanonical() || !addDeclaredClauses(Directive) ||
        !llvm::all_of(
            Written,
            [&](const clang::VarDecl *V) { return addClauseFor(V); }) ||
        !llvm::all_of(Stores, [&](const clang::Expr *E) {
          return isApart(E, Assertion);
        }))
      return std::nullopt;
    return InPlaceLoop{.Loop = Loop, .Clauses = llvm::join(Clauses, " ")};
  }

private:
  void forEachPart(const clang::Stmt *S, syntax::Visitor Visit) const {
    syntax::forEachDescendant(S, Facts.Directives, Visit);
  }

  template <class Set>
  bool mentions(const clang::Stmt *S, const Set &Names) const {
    bool Found = false;
    forEachPart(S, [&](const clang::Stmt *Part) {
      Found |= Names.contains(
          syntax::variableOf(dyn_cast<clang::DeclRefExpr>(Part)));
    });
    return Found;
  }

  bool findCounter() {
    const clang::Stmt *Init = Loop->getInit();
    if (!Init || !Loop->getCond() || !Loop->getInc() ||
        Loop->getConditionVariable())
      return false;
    const auto *Declaration = dyn_cast<clang::DeclStmt>(Init);
    const auto *Assignment = dyn_cast<clang::BinaryOperator>(Init);
    if (Declaration && Declaration->isSingleDecl()) {
      Counter = dyn_cast<clang::VarDecl>(Declaration->getSingleDecl());
      if (Counter && (!Counter->hasInit() ||
                      Counter->getInitStyle() != clang::VarDecl::CInit))
        return false;
    } else if (Assignment && Assignment->getOpcode() == clang::BO_Assign) {
      Counter = syntax::variableOf(Assignment->getLHS());
    }
    return Counter && Index.owns(Counter) &&
           !Liveness.isLiveAfter(Counter, Loop) &&
           !Facts.isShared(Facts.reachOfAddress(Function, Counter), Function,
                           Loop) &&
           (Counter->getType()->isPointerType() ||
            (Counter->getType()->isIntegerType() &&
             !Counter->getType()->isEnumeralType() &&
             Facts.Context.getTypeSize(Counter->getType()) >= 32));
  }

  bool jumpsOut(const clang::Stmt *S, bool CanBreak) const {
    if (isa<clang::ReturnStmt, clang::GotoStmt, clang::IndirectGotoStmt,
            clang::LabelStmt, clang::CXXThrowExpr, clang::CoroutineSuspendExpr,
            clang::CoreturnStmt, clang::CapturedStmt>(S) ||
        (isa<clang::BreakStmt, clang::SwitchCase>(S) && !CanBreak))
      return true;
    CanBreak |= syntax::isLoop(S) || isa<clang::SwitchStmt, clang::DoStmt>(S);
    bool Found = false;
    syntax::forEachChild(S, Facts.Directives, [&](const clang::Stmt *Child) {
      Found = Found || jumpsOut(Child, CanBreak);
    });
    return Found;
  }

  /// Each thread would see its own thread-local variable, and OpenMP cannot
  /// capture a structured binding.
  bool namesTheUnshareable() const {
    bool Found = false;
    forEachPart(Loop, [&](const clang::Stmt *S) {
      const auto *Name = dyn_cast<clang::DeclRefExpr>(S);
      const clang::VarDecl *V = syntax::variableOf(Name);
      Found |= V ? V->getTLSKind() != clang::VarDecl::TLS_None
                 : Name && isa<clang::BindingDecl>(Name->getDecl()) &&
                       Index.isInScope(Name->getDecl(), Loop);
    });
    return Found;
  }

  /// Finds what the body declares and may write, and what follows the counter.
  void survey() {
    Varying.insert(Counter);
    forEachPart(Loop->getBody(), [&](const clang::Stmt *S) {
      if (const auto *Declarations = dyn_cast<clang::DeclStmt>(S))
        for (const clang::Decl *D : Declarations->decls())
          if (const auto *V = dyn_cast<clang::VarDecl>(D);
              V && V->hasLocalStorage()) {
            Locals.insert(V);
            if (V->hasInit() && mentions(V->getInit(), Varying))
              Varying.insert(V);
          }
      if (const clang::Expr *Target = syntax::targetOf(S))
        noteWrite(Target, mentions(S, Varying));
      else if (const auto *Call = dyn_cast<clang::CallExpr>(S))
        noteArguments(Call);
    });
  }

  void noteWrite(const clang::Expr *Target, bool IsVarying) {
    const auto [Root, IsIndirect] = rootOf(Target);
    if (IsIndirect || !syntax::variableOf(Target))
      Stores.push_back(Target);
    else if (!Locals.contains(Root))
      Written.insert(Root);
    if (IsVarying && syntax::variableOf(Target))
      Varying.insert(Root);
  }

  /// A callee may write a scalar that it is given the address of.
  void noteArguments(const clang::CallExpr *Call) {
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

  bool isInvariant(const clang::Expr *E) const {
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

  bool isCanonical() const {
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

  void addClause(const std::string &Opening, const clang::VarDecl *V) {
    if (Settled.insert(V).second && V != Counter)
      Clauses.push_back(Opening + V->getNameAsString() + ")");
  }

  bool addDeclaredClauses(const AttachedDirective *Directive) {
    if (!Directive)
      return true;
    for (const ClauseItem &Item : llvm::concat<const ClauseItem>(
             Directive->Reductions, Directive->Private)) {
      const clang::VarDecl *V = syntax::variableOf(Item.Base);
      if (!V || V->getType().isConstQualified() || V->getTLSKind() ||
          (!Item.Dimensions.empty() && !V->getType()->isArrayType()) ||
          Facts.Context.getBaseElementType(V->getType())->isRecordType())
        return false;
      if (!Item.Operator.empty())
        addClause("reduction(" + Item.Operator + ":", V);
      else if (!Written.contains(V) || !addClauseFor(V))
        addClause("private(", V);
    }
    return true;
  }

  /// For a variable from outside that the body assigns.
  bool addClauseFor(const clang::VarDecl *V) {
    if (Settled.contains(V))
      return true;
    if (!Index.owns(V) || !V->getType()->isScalarType() ||
        Facts.isShared(Facts.reachOfAddress(Function, V), Function, Loop))
      return false;
    if (!Liveness.isLiveBefore(V, Loop->getBody()))
      addClause(Liveness.isLiveAfter(V, Loop) ? "lastprivate(" : "private(", V);
    else if (isSummed(V))
      addClause("reduction(+:", V);
    return Settled.contains(V);
  }

  /// Whether the body does nothing with V but add to it.
  bool isSummed(const clang::VarDecl *V) const {
    const clang::QualType Ty = V->getType();
    if (!Ty->isArithmeticType() || Ty->isBooleanType() ||
        Ty->isEnumeralType() ||
        (Ty->isFloatingType() && Opts.Planning.StrictFloatingPoint))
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
      OtherUses -= syntax::variableOf(syntax::targetOf(S)) == V && Adds &&
                   isStatement(S);
    });
    return OtherUses == 0;
  }

  bool isStatement(const clang::Stmt *S) const {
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

  /// False if every iteration plainly stores to the same place, or if the body
  /// reaches that array by another subscript and the user vouched for less than
  /// independence.
  bool isApart(const clang::Expr *Target, LoopSchedule::Claim Assertion) const {
    const clang::VarDecl *Root = rootOf(Target).first;
    if (Settled.contains(Root) || Locals.contains(Root))
      return true;
    if (!mentions(Target, Varying))
      return false;
    const auto *Stored =
        dyn_cast<clang::ArraySubscriptExpr>(Target->IgnoreParens());
    bool IsAlone = true;
    forEachPart(Loop->getBody(), [&](const clang::Stmt *S) {
      const auto *Other = dyn_cast<clang::ArraySubscriptExpr>(S);
      if (Stored && Other && Root && rootOf(Other).first == Root &&
          Other->getType() == Stored->getType())
        IsAlone &= syntax::textOf(Other, Facts.Context) ==
                   syntax::textOf(Stored, Facts.Context);
    });
    return IsAlone || Assertion == LoopSchedule::Independent;
  }

  const clang::ForStmt *Loop;
  const clang::FunctionDecl *Function;
  SourceFacts &Facts;
  const Options &Opts;
  const FunctionIndex &Index;
  const SourceLiveness &Liveness;

  const clang::VarDecl *Counter = nullptr;
  llvm::SmallPtrSet<const clang::VarDecl *, 8> Locals;
  /// Variables whose value depends on the counter.
  llvm::SmallPtrSet<const clang::VarDecl *, 8> Varying;
  llvm::SmallSetVector<const clang::VarDecl *, 8> Written;
  std::vector<const clang::Expr *> Stores;
  /// Variables that have their clause.
  llvm::SmallPtrSet<const clang::VarDecl *, 8> Settled;
  std::vector<std::string> Clauses;
};

} // namespace

std::optional<InPlaceLoop> planInPlace(const clang::Stmt *Loop,
                                       const AttachedDirective *Directive,
                                       const clang::FunctionDecl *Function,
                                       SourceFacts &Facts,
                                       const Options &Opts) {
  const auto *For = dyn_cast<clang::ForStmt>(Loop);
  const std::optional<LoopSchedule> Schedule =
      syntax::scheduleOf(Loop, Directive, Facts.Directives);
  if (!For || !Schedule || Schedule->Assertion == LoopSchedule::None ||
      !Opts.Planning.Transform ||
      (Schedule->Levels.size() == 1 && Schedule->find(ScheduleClause::Seq)))
    return std::nullopt;
  return InPlacePlanner(For, Function, Facts, Opts)
      .plan(Directive, Schedule->Assertion);
}

} // namespace acccc
