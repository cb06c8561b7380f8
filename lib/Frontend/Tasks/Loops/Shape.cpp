#include "Frontend/Tasks/Loops/Shape.h"

#include "Frontend/Lower/Syntax.h"
#include "Frontend/Pragma/Markers.h"

#include "clang/Basic/SourceManager.h"

using namespace clang;

namespace acccc {
namespace {

/// A built-in or overloaded operator with its operands.
struct Operation {
  StringRef Name;
  const clang::Expr *Left = nullptr;
  const clang::Expr *Right = nullptr;
};

const clang::Expr *asWritten(const clang::Expr *E) {
  return E->IgnoreUnlessSpelledInSource()->IgnoreParenImpCasts();
}

Operation operationOf(const clang::Expr *E) {
  if (!E)
    return {};
  E = asWritten(E);
  if (const auto *Cast = dyn_cast<ExplicitCastExpr>(E);
      Cast && Cast->getType()->isVoidType())
    return operationOf(Cast->getSubExpr());
  if (const auto *Unary = dyn_cast<UnaryOperator>(E))
    return {UnaryOperator::getOpcodeStr(Unary->getOpcode()),
            Unary->getSubExpr()};
  if (const auto *Binary = dyn_cast<BinaryOperator>(E))
    return {Binary->getOpcodeStr(), Binary->getLHS(), Binary->getRHS()};
  if (const auto *Rewritten = dyn_cast<CXXRewrittenBinaryOperator>(E))
    return {Rewritten->getOpcodeStr(), Rewritten->getLHS(),
            Rewritten->getRHS()};
  if (const auto *Call = dyn_cast<CXXOperatorCallExpr>(E))
    return {getOperatorSpelling(Call->getOperator()), Call->getArg(0),
            Call->isInfixBinaryOp() ? Call->getArg(1) : nullptr};
  return {};
}

const VarDecl *variableNamedBy(const clang::Expr *E) {
  return E ? syntax::variableOf(asWritten(E)) : nullptr;
}

bool readIncrement(const ForStmt &For, CountedLoop &Out) {
  Operation Change = operationOf(For.getInc());
  Out.Counter = variableNamedBy(Change.Left);
  if (Change.Name == "=") {
    Change = operationOf(Change.Right);
    if (Change.Name == "+" && variableNamedBy(Change.Right) == Out.Counter)
      std::swap(Change.Left, Change.Right);
    if (!llvm::is_contained({"+", "-"}, Change.Name) || !Change.Right ||
        variableNamedBy(Change.Left) != Out.Counter)
      return false;
  } else if (!llvm::is_contained({"++", "--", "+=", "-="}, Change.Name)) {
    return false;
  }
  Out.Step = Change.Right;
  Out.Subtracts = Change.Name.front() == '-';
  return Out.Counter && !Out.Counter->getType()->isFloatingType() &&
         !mentions(Out.Step, Out.Counter) &&
         !(Out.Step && asWritten(Out.Step)->getType()->isFloatingType());
}

bool readCondition(const ForStmt &For, CountedLoop &Out) {
  constexpr std::array<StringRef, 5> Mirrored = {"<", "<=", "!=", ">=", ">"};
  const Operation Test = operationOf(For.getCond());
  const auto *Found = llvm::find(Mirrored, Test.Name);
  if (Found == Mirrored.end())
    return false;
  const bool IsLeft = variableNamedBy(Test.Left) == Out.Counter;
  Out.Comparison =
      IsLeft ? *Found : Mirrored.rbegin()[Found - Mirrored.begin()];
  Out.Bound = IsLeft ? Test.Right : Test.Left;
  return (IsLeft || variableNamedBy(Test.Right) == Out.Counter) &&
         !mentions(Out.Bound, Out.Counter);
}

/// What assigns Counter in S; else null.
const clang::Expr *assignmentTo(const VarDecl *Counter, const clang::Stmt *S) {
  if (!S)
    return nullptr;
  if (variableNamedBy(syntax::targetOf(S)) == Counter)
    return cast<clang::Expr>(S);
  for (const clang::Stmt *Child : S->children())
    if (const clang::Expr *Found = assignmentTo(Counter, Child))
      return Found;
  return nullptr;
}

std::optional<CountedLoop> readLoop(const clang::Stmt &S, StringRef Directive,
                                    Diagnoser &Diags) {
  if (const auto *Range = dyn_cast<CXXForRangeStmt>(&S))
    return CountedLoop{.Loop = Range,
                       .Header = {Range->getForLoc(), Range->getRParenLoc()},
                       .Body = Range->getBody(),
                       .Counter = Range->getLoopVariable()};
  const auto &For = cast<ForStmt>(S);
  CountedLoop Out{.Loop = &For,
                  .Header = {For.getForLoc(), For.getRParenLoc()},
                  .Body = For.getBody()};
  const auto Fail = [&](const clang::Expr *Part, const char *Need) {
    Diags.error(Part ? Part->getBeginLoc() : For.getForLoc(),
                "the loop of '" + Directive + "' must " + Need);
    return std::nullopt;
  };
  if (!readIncrement(For, Out))
    return Fail(For.getInc(), "step one integer, pointer or iterator by a "
                              "fixed amount, as in 'i += 2'");
  if (!readCondition(For, Out))
    return Fail(For.getCond(),
                "compare its counter with a fixed bound, as in 'i < n'");
  if (const clang::Expr *Change = assignmentTo(Out.Counter, For.getBody()))
    return Fail(Change, "not change its counter in its body");
  const auto *Declarations = dyn_cast_or_null<DeclStmt>(For.getInit());
  Out.CounterOutlives =
      !Declarations || !llvm::is_contained(Declarations->decls(), Out.Counter);
  return Out;
}

/// Fills Path with the statements from S down to Wanted, innermost first.
bool findPath(const clang::Stmt *S, const clang::Stmt *Wanted,
              std::vector<const clang::Stmt *> &Path) {
  const auto *Captured = dyn_cast_or_null<CapturedStmt>(S);
  const auto Leads = [&](const clang::Stmt *Child) {
    return findPath(Child, Wanted, Path);
  };
  if (!S || (S != Wanted && llvm::none_of(S->children(), Leads) &&
             !(Captured && Leads(Captured->getCapturedStmt()))))
    return false;
  Path.push_back(S);
  return true;
}

/// Whether the header of Inner names what that of Outer declares or counts.
bool dependsOn(const CountedLoop &Inner, const CountedLoop &Outer) {
  const auto *Bindings = dyn_cast<DecompositionDecl>(Outer.Counter);
  return Bindings ||
         llvm::any_of(Inner.Loop->children(), [&](const clang::Stmt *Part) {
           return Part != Inner.Body && mentions(Part, Outer.Counter);
         });
}

unsigned countRectangular(ArrayRef<CountedLoop> Loops) {
  unsigned Count = 1;
  while (Count < Loops.size() && llvm::none_of(
                                     Loops.take_front(Count),
                                     [&](const CountedLoop &Outer) {
                                       return dependsOn(Loops[Count], Outer);
                                     }))
    ++Count;
  return Count;
}

/// The statements between a loop directive and its marker, outermost first.
std::vector<const clang::Stmt *> pathToMarker(const TaskSite &Site) {
  std::vector<const clang::Stmt *> Path;
  if (!Site.Function ||
      !findPath(Site.Function->getBody(), Site.Statement, Path))
    return {};
  const SourceManager &SM = Site.Function->getASTContext().getSourceManager();
  llvm::erase_if(Path, [&](const clang::Stmt *S) {
    return !SM.isBeforeInTranslationUnit(Site.Source->Introducer,
                                         S->getBeginLoc());
  });
  std::ranges::reverse(Path);
  return Path;
}

} // namespace

bool CountedNest::counts(const ValueDecl *V) const {
  const VarDecl *Storage = V ? V->getPotentiallyDecomposedVarDecl() : nullptr;
  return Storage && llvm::any_of(Loops, [&](const CountedLoop &Loop) {
           return declaresSameEntity(Loop.Counter, Storage);
         });
}

CountedNest nestOf(const TaskSite &Site, Diagnoser &Diags) {
  const StringRef Name = Site.syntax().Spec->Name;
  CountedNest Nest;
  bool IsPerfect = true;
  for (const clang::Stmt *S : pathToMarker(Site)) {
    if (const auto *Block = dyn_cast<CompoundStmt>(S))
      IsPerfect &= llvm::count_if(Block->body(), [](const clang::Stmt *Each) {
                     return !isa<NullStmt>(Each);
                   }) == 1;
    Nest.HasHint |= isa<AttributedStmt>(S);
    if (!isa<ForStmt, CXXForRangeStmt>(S))
      continue;
    const std::optional<CountedLoop> Loop = readLoop(*S, Name, Diags);
    if (!Loop)
      return {};
    Nest.Loops.push_back(*Loop);
  }
  const unsigned Depth = depthOf(Site.syntax());
  if (const Clause *Collapse = Site.syntax().find(ClauseKind::Collapse);
      Collapse && Depth == 1 &&
      !StringRef(Site.syntax().argumentOf(*Collapse))
           .trim("() ")
           .equals_insensitive("1"))
    Diags.warnIgnored(Site.Source->Places[Collapse->Tokens.Begin], "collapse",
                      "its count must be a plain number");
  if (IsPerfect && Nest.Loops.size() == Depth) {
    Nest.Collapsed = countRectangular(Nest.Loops);
    return Nest;
  }
  Diags.error(Site.Source->where(),
              "directive '" + Name + "' must be followed by " +
                  (Depth == 1 ? "a 'for' loop"
                              : std::to_string(Depth) +
                                    " 'for' loops with nothing between them"));
  return {};
}

bool mentions(const clang::Stmt *S, const ValueDecl *V) {
  if (!S)
    return false;
  const auto *Name = dyn_cast<DeclRefExpr>(S);
  const auto *Binding = Name ? dyn_cast<BindingDecl>(Name->getDecl()) : nullptr;
  return (Name && declaresSameEntity(Name->getDecl(), V)) ||
         (Binding && Binding->getDecomposedDecl() == V) ||
         llvm::any_of(S->children(), [&](const clang::Stmt *Child) {
           return mentions(Child, V);
         });
}

bool isLinear(const clang::Expr *E, bool IsPlace, const VarDecl *Counter) {
  E = E->IgnoreParens();
  if (!mentions(E, Counter))
    return !E->HasSideEffects(Counter->getASTContext());
  const auto Value = [&](const clang::Expr *Part) {
    return isLinear(Part, /*IsPlace=*/false, Counter);
  };
  // An array stands for its address.
  if (IsPlace || E->getType()->isArrayType()) {
    if (const auto *Element = dyn_cast<ArraySubscriptExpr>(E))
      return Value(Element->getBase()) && Value(Element->getIdx());
    if (const auto *Member = dyn_cast<MemberExpr>(E))
      return !Member->getMemberDecl()->getType()->isReferenceType() &&
             isLinear(Member->getBase(), !Member->isArrow(), Counter);
    const auto *Unary = dyn_cast<UnaryOperator>(E);
    return Unary && Unary->getOpcode() == UO_Deref &&
           Value(Unary->getSubExpr());
  }
  if (isa<DeclRefExpr>(E))
    return true;
  if (const auto *Cast = dyn_cast<CastExpr>(E)) {
    const ASTContext &Context = Counter->getASTContext();
    const QualType From = Cast->getSubExpr()->getType();
    const bool Widens =
        Cast->getCastKind() == CK_IntegralCast &&
        Context.getTypeSize(Cast->getType()) >= Context.getTypeSize(From);
    return (Widens || llvm::is_contained({CK_LValueToRValue, CK_NoOp,
                                          CK_BitCast, CK_ArrayToPointerDecay},
                                         Cast->getCastKind())) &&
           Value(Cast->getSubExpr());
  }
  const auto [Name, Left, Right] =
      isa<BinaryOperator, UnaryOperator>(E) ? operationOf(E) : Operation();
  if (Name == "&" && !Right)
    return isLinear(Left, /*IsPlace=*/true, Counter);
  const bool Scales = Name == "*" && Right &&
                      !(mentions(Left, Counter) && mentions(Right, Counter));
  return (Name == "+" || Name == "-" || Scales) && Value(Left) &&
         (!Right || Value(Right));
}

} // namespace acccc
