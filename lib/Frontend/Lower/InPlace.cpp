#include "Frontend/Lower/InPlace.h"

#include "Frontend/Lower/Scratch.h"
#include "Frontend/Pragma/AtomicStatement.h"

#include "llvm/ADT/StringExtras.h"

namespace acccc::lowering {
namespace {

using llvm::dyn_cast;
using llvm::isa;

constexpr llvm::StringLiteral NotCounted =
    "a loop that runs as written needs the form 'for (i = first; i < bound; "
    "i += step)', with a bound and a step that do not change";

std::string quoted(const clang::NamedDecl *D) {
  return "'" + D->getNameAsString() + "'";
}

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
                                  const LoopSchedule &Schedule) {
    if (!findCounter() || !staysInside(Loop->getBody(), false) ||
        !namesOnlyShareables())
      return std::nullopt;
    survey();
    if (!require(isCanonical(), NotCounted) || !keepCounter() ||
        !addDeclaredClauses(Directive) ||
        !llvm::all_of(
            Written,
            [&](const clang::VarDecl *V) { return addClauseFor(V); }) ||
        !llvm::all_of(Stores, [&](const clang::Expr *E) {
          return isApart(E, Schedule.Assertion);
        }))
      return std::nullopt;
    return InPlaceLoop{.Loop = Loop,
                       .Schedule = Schedule,
                       .Clauses = llvm::join(Clauses, " "),
                       .Preparation = Preparation};
  }

  /// Why there is no plan.
  std::string Refusal;
  /// The arrays whose dependences the plan overlooks on the user's word.
  std::set<std::string> Trusted;

private:
  bool require(bool Holds, const llvm::Twine &Otherwise) {
    if (!Holds)
      Refusal = Otherwise.str();
    return Holds;
  }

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
    const auto *Declaration = llvm::dyn_cast_or_null<clang::DeclStmt>(Init);
    const auto *Assignment =
        llvm::dyn_cast_or_null<clang::BinaryOperator>(Init);
    if (Declaration && Declaration->isSingleDecl()) {
      const auto *V = dyn_cast<clang::VarDecl>(Declaration->getSingleDecl());
      if (V && V->hasInit() && V->getInitStyle() == clang::VarDecl::CInit)
        Counter = V;
    } else if (Assignment && Assignment->getOpcode() == clang::BO_Assign) {
      Counter = syntax::variableOf(Assignment->getLHS());
    }
    if (!require(Counter && Loop->getCond() && Loop->getInc() &&
                     !Loop->getConditionVariable(),
                 NotCounted))
      return false;
    const clang::QualType Ty = Counter->getType();
    return require(Ty->isPointerType() ||
                       (Ty->isIntegerType() && !Ty->isEnumeralType() &&
                        Facts.Context.getTypeSize(Ty) >= 32),
                   "the counter " + quoted(Counter) +
                       " is neither a pointer nor as wide as an int") &&
           require(isOwn(Counter),
                   "other code can reach the counter " + quoted(Counter));
  }

  bool isOwn(const clang::VarDecl *V) const {
    return Index.owns(V) &&
           !Facts.isShared(Facts.reachOfAddress(Function, V), Function, Loop);
  }

  /// OpenMP leaves the counter alone if there are no iterations, so it gets its
  /// first value beforehand.
  bool keepCounter() {
    if (!Liveness.isLiveAfter(Counter, Loop))
      return true;
    const auto *Init = dyn_cast<clang::BinaryOperator>(Loop->getInit());
    if (!Init)
      return true;
    bool CanRepeat = isInvariant(Init->getRHS());
    forEachPart(Init->getRHS(), [&](const clang::Stmt *S) {
      CanRepeat &=
          isa<clang::IntegerLiteral, clang::ImplicitCastExpr, clang::ParenExpr,
              clang::UnaryOperator, clang::BinaryOperator,
              clang::ArraySubscriptExpr, clang::MemberExpr, clang::CXXThisExpr,
              clang::DeclRefExpr>(S);
    });
    llvm::raw_string_ostream Text(Preparation);
    Init->printPretty(Text, nullptr, Facts.Context.getPrintingPolicy());
    Clauses.push_back("lastprivate(" + Counter->getNameAsString() + ")");
    return require(CanRepeat, quoted(Counter) +
                                  " is read after the loop, and its first "
                                  "value is not plain arithmetic");
  }

  bool staysInside(const clang::Stmt *S, bool CanBreak) {
    if (isa<clang::ReturnStmt, clang::GotoStmt, clang::IndirectGotoStmt,
            clang::LabelStmt, clang::CXXThrowExpr, clang::CoroutineSuspendExpr,
            clang::CoreturnStmt, clang::CapturedStmt>(S) ||
        (isa<clang::BreakStmt, clang::SwitchCase>(S) && !CanBreak))
      return require(
          false, "control may enter or leave the loop at line " +
                     llvm::Twine(spanOf(Facts.Context, S->getBeginLoc()).Line));
    CanBreak |= syntax::isLoop(S) || isa<clang::SwitchStmt, clang::DoStmt>(S);
    bool Stays = true;
    syntax::forEachChild(S, Facts.Directives, [&](const clang::Stmt *Child) {
      Stays = Stays && staysInside(Child, CanBreak);
    });
    return Stays;
  }

  /// Each thread would see its own thread-local variable, and OpenMP cannot
  /// capture a structured binding.
  bool namesOnlyShareables() {
    forEachPart(Loop, [&](const clang::Stmt *S) {
      const auto *Name = dyn_cast<clang::DeclRefExpr>(S);
      const clang::VarDecl *V = syntax::variableOf(Name);
      if (V ? V->getTLSKind() != clang::VarDecl::TLS_None
            : Name && isa<clang::BindingDecl>(Name->getDecl()) &&
                  Index.isInScope(Name->getDecl(), Loop))
        Refusal = "threads cannot share " + quoted(Name->getDecl());
    });
    return Refusal.empty();
  }

  /// Finds what the body declares and may write, and what follows the counter.
  void survey() {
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
        return require(false, "a thread cannot have its own copy of '" +
                                  Item.Name + "'");
      if (!Item.Operator.empty() && !agreesWithBody(Item, V))
        return false;
      if (!Item.Operator.empty())
        addClause("reduction(" + Item.Operator + ":", V);
      else if (!Written.contains(V) || !addClauseFor(V))
        addClause("private(", V);
    }
    return true;
  }

  /// OpenMP would combine the threads' results as the clause says.
  bool agreesWithBody(const ClauseItem &Reduction, const clang::VarDecl *V) {
    const std::string &Declared = Reduction.Operator;
    const char Wanted = Declared == "-" ? '+' : Declared.front();
    char Other = 0;
    forEachPart(Loop->getBody(), [&](const clang::Stmt *S) {
      const clang::Expr *Target = syntax::targetOf(S);
      const char Used =
          Target && rootOf(Target).first == V ? syntax::combinerOf(S) : 0;
      if (Used && Used != Wanted)
        Other = Used;
    });
    return require(!Other, "the loop combines " + quoted(V) + " with '" +
                               Other + "', but its clause says '" + Declared +
                               "'");
  }

  /// For a variable from outside that the body assigns.
  bool addClauseFor(const clang::VarDecl *V) {
    if (Settled.contains(V))
      return true;
    if (!isOwn(V) || !V->getType()->isScalarType())
      return require(false, "every iteration may write " + quoted(V));
    if (!Liveness.isLiveBefore(V, Loop->getBody()))
      addClause(Liveness.isLiveAfter(V, Loop) ? "lastprivate(" : "private(", V);
    else if (isSummed(V))
      addClause("reduction(+:", V);
    return require(Settled.contains(V),
                   quoted(V) +
                       " carries a value from one iteration to the next");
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

  /// False if every iteration plainly stores to the same place, or if the text
  /// shows a dependence and the user vouched for less than independence.
  bool isApart(const clang::Expr *Target, LoopSchedule::Claim Assertion) {
    const clang::VarDecl *Root = rootOf(Target).first;
    if (Settled.contains(Root) || Locals.contains(Root) || addScratch(Root))
      return true;
    const std::string Text = syntax::textOf(Target, Facts.Context);
    if (!mentions(Target, Varying))
      return require(false, "every iteration may write '" + Text + "'");
    bool IsAlone = true;
    forEachPart(Loop->getBody(), [&](const clang::Stmt *S) {
      const auto *Other = dyn_cast<clang::ArraySubscriptExpr>(S);
      if (Other && Root && rootOf(Other).first == Root)
        IsAlone &= !areNeighbours(Target, Other);
    });
    if (IsAlone)
      return true;
    Trusted.insert(Root->getNameAsString());
    return require(Assertion == LoopSchedule::Independent,
                   "the loop carries a dependence of " + quoted(Root));
  }

  bool addScratch(const clang::VarDecl *V) {
    if (!V || !V->getType()->isArrayType() || !isOwn(V) ||
        !isScratch(V, Loop->getBody(), Facts))
      return false;
    if (!Liveness.isLiveAfter(V, Loop))
      addClause("private(", V);
    else
      addClause("firstprivate(" + V->getNameAsString() + ") lastprivate(", V);
    return true;
  }

  /// The constant c, if E is the counter plus c.
  std::optional<std::int64_t> offsetOf(const clang::Expr *E) const {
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

  /// Whether some subscript puts X and Y a fixed number of iterations apart,
  /// and none keeps them in the same one.
  bool areNeighbours(const clang::Expr *X, const clang::Expr *Y) const {
    const auto *Update = dyn_cast<clang::BinaryOperator>(Loop->getInc());
    const std::int64_t Step =
        Update ? syntax::integerOf(Update->getRHS(), Facts.Context).value_or(0)
               : 1;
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
  std::string Preparation;
};

} // namespace

std::optional<InPlaceLoop> planInPlace(const clang::Stmt *Loop,
                                       const AttachedDirective *Directive,
                                       const clang::FunctionDecl *Function,
                                       SourceFacts &Facts, const Options &Opts,
                                       Remarks &Out) {
  const std::optional<LoopSchedule> Schedule =
      syntax::scheduleOf(Loop, Directive, Facts.Directives);
  if (!Schedule || Schedule->Assertion == LoopSchedule::None ||
      !Opts.Planning.Transform ||
      (Schedule->Levels.size() == 1 && Schedule->find(ScheduleClause::Seq)))
    return std::nullopt;
  const SourceSpan Where = spanOf(Facts.Context, Loop->getBeginLoc());
  const auto *For = dyn_cast<clang::ForStmt>(Loop);
  if (!For) {
    Out.push_back(assertionIgnored(*Schedule, Where, NotCounted.str()));
    return std::nullopt;
  }
  InPlacePlanner Planner(For, Function, Facts, Opts);
  std::optional<InPlaceLoop> Planned = Planner.plan(Directive, *Schedule);
  if (!Planned)
    Out.push_back(assertionIgnored(*Schedule, Where, Planner.Refusal));
  else
    for (const std::string &Name : Planner.Trusted)
      Out.push_back({.Kind = RemarkKind::AssertionTrusted,
                     .Where = Where,
                     .Arguments = {Name}});
  return Planned;
}

} // namespace acccc::lowering
