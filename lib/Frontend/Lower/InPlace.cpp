#include "Frontend/Lower/InPlace.h"

#include "Frontend/Lower/LoopText.h"
#include "Frontend/Lower/Scratch.h"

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

class InPlacePlanner {
public:
  InPlacePlanner(const clang::ForStmt *Loop,
                 const clang::FunctionDecl *Function, SourceFacts &Facts,
                 const Options &Opts)
      : Loop(Loop), Function(Function), Facts(Facts), Opts(Opts),
        Index(Facts.indexOf(Function)), Liveness(Facts.livenessOf(Function)),
        Text(Loop, Index, Facts) {}

  std::optional<InPlaceLoop> plan(const AttachedDirective *Directive,
                                  const LoopSchedule &Schedule) {
    if (!hasCounter() || !staysInside(Loop->getBody(), false) ||
        !namesOnlyShareables())
      return std::nullopt;
    if (!require(Text.isCanonical(), NotCounted) || !keepCounter() ||
        !addDeclaredClauses(Directive) ||
        !llvm::all_of(
            Text.Written,
            [&](const clang::VarDecl *V) { return addClauseFor(V); }) ||
        !llvm::all_of(Text.Stores, [&](const clang::Expr *E) {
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

  bool hasCounter() {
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
    bool CanRepeat = Text.isInvariant(Init->getRHS());
    forEachPart(Init->getRHS(), [&](const clang::Stmt *S) {
      CanRepeat &=
          isa<clang::IntegerLiteral, clang::ImplicitCastExpr, clang::ParenExpr,
              clang::UnaryOperator, clang::BinaryOperator,
              clang::ArraySubscriptExpr, clang::MemberExpr, clang::CXXThisExpr,
              clang::DeclRefExpr>(S);
    });
    llvm::raw_string_ostream OS(Preparation);
    Init->printPretty(OS, nullptr, Facts.Context.getPrintingPolicy());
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
      else if (!Text.Written.contains(V) || !addClauseFor(V))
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
    else if (Text.isSummed(V) && !(V->getType()->isFloatingType() &&
                                   Opts.Planning.StrictFloatingPoint))
      addClause("reduction(+:", V);
    return require(Settled.contains(V),
                   quoted(V) +
                       " carries a value from one iteration to the next");
  }

  /// False if every iteration plainly stores to the same place, or if the text
  /// shows a dependence and the user vouched for less than independence.
  bool isApart(const clang::Expr *Target, LoopSchedule::Claim Assertion) {
    const clang::VarDecl *Root = rootOf(Target).first;
    if (Settled.contains(Root) || Text.Locals.contains(Root) ||
        addScratch(Root))
      return true;
    if (!Text.followsCounter(Target))
      return require(false, "every iteration may write '" +
                                syntax::textOf(Target, Facts.Context) + "'");
    bool IsAlone = true;
    forEachPart(Loop->getBody(), [&](const clang::Stmt *S) {
      const auto *Other = dyn_cast<clang::ArraySubscriptExpr>(S);
      if (Other && Root && rootOf(Other).first == Root)
        IsAlone &= !Text.areNeighbours(Target, Other);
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

  const clang::ForStmt *Loop;
  const clang::FunctionDecl *Function;
  SourceFacts &Facts;
  const Options &Opts;
  const FunctionIndex &Index;
  const SourceLiveness &Liveness;

  const LoopText Text;
  const clang::VarDecl *Counter = Text.Counter;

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
