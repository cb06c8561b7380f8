#include "Frontend/Routines/Levels.h"

#include "Frontend/Lower/Syntax.h"
#include "Frontend/Options.h"
#include "Frontend/Pragma/Reader.h"

#include "llvm/ADT/SetVector.h"

using namespace clang;

namespace acccc {
namespace {

using Node = const clang::Stmt *;
using Level = RoutineDirective::Level;

const FunctionDecl *calleeIn(Node S) {
  if (const auto *Call = dyn_cast<CallExpr>(S))
    return Call->getDirectCallee();
  const auto *Construction = dyn_cast<CXXConstructExpr>(S);
  return Construction ? Construction->getConstructor() : nullptr;
}

/// The levels that a loop's clauses ask for, but `seq`.
std::set<Level> levelsOf(const AttachedDirective &Loop, const Options &Opts,
                         const ASTContext &Context) {
  std::set<Level> All;
  const Directive &D = Loop.Source->Syntax;
  for (const Clause &C : D.Clauses) {
    int Asked = levelOf(C.Spec->Kind).value_or(Level::Seq);
    if (Asked == Level::Seq || !appliesToTarget(D, C, Opts))
      continue;
    for (const Clause::Value &V : C.Values)
      if (V.Label == "dim" && V.Id && *V.Id < Loop.Operands.size() &&
          !Loop.Operands[*V.Id]->isInstantiationDependent())
        Asked += int(std::clamp<std::int64_t>(
            syntax::integerOf(Loop.Operands[*V.Id], Context).value_or(1) - 1, 0,
            Level::Gang3 - Level::Gang));
    All.insert(Level(Asked));
  }
  return All;
}

/// The local of which E is a part, or whose own allocation it points at.
const VarDecl *localBehind(const clang::Expr *E) {
  bool IsIndexed = false;
  for (E = E->IgnoreParenImpCasts(); !isa<DeclRefExpr>(E);
       E = E->IgnoreParenImpCasts()) {
    const auto *Member = dyn_cast<MemberExpr>(E);
    const auto *Element = dyn_cast<ArraySubscriptExpr>(E);
    if (IsIndexed && E->getType()->isPointerType())
      return nullptr;
    if (!Element && (!Member || Member->isArrow()))
      return nullptr;
    IsIndexed = Element != nullptr;
    E = Element ? Element->getBase() : Member->getBase();
  }
  const VarDecl *V = syntax::variableOf(E);
  if (!V || !V->hasLocalStorage() || V->getType()->isReferenceType() ||
      V->getType().isConstant(V->getASTContext()))
    return nullptr;
  if (V->getType()->isArrayType() || V->getType()->isRecordType())
    return V;
  return V->getType()->isPointerType() && V->hasInit() &&
                 isa<CallExpr, CXXNewExpr>(V->getInit()->IgnoreParenCasts())
             ? V
             : nullptr;
}

/// Each gang has its own locals of a routine, so a gang loop may use one for
/// scratch with no clause. Here one call serves all gangs.
bool mayUseGangsOwn(const AttachedDirective &Loop, const FunctionDecl &Function,
                    const DirectiveIndex &Index) {
  const SourceManager &Sources = Function.getASTContext().getSourceManager();
  bool Found = false;
  const auto Note = [&](const clang::Expr *Written) {
    const VarDecl *V = localBehind(Written);
    const auto Names = [&](const ClauseItem &Item) {
      return syntax::variableOf(Item.Base) == V;
    };
    Found |= V &&
             Sources.isBeforeInTranslationUnit(V->getLocation(), Loop.Where) &&
             llvm::none_of(Loop.Private, Names) &&
             llvm::none_of(Loop.Reductions, Names);
  };
  const auto NotePassed = [&](const clang::Expr *E) {
    const QualType Reached =
        E->isGLValue() ? E->getType() : E->getType()->getPointeeType();
    if (!Reached.isNull() && !Reached.isConstQualified())
      Note(E);
  };
  syntax::forEachDescendant(Loop.Body, Index, [&](Node S) {
    const auto *Unary = dyn_cast<UnaryOperator>(S);
    if (const clang::Expr *Target = syntax::targetOf(S))
      Note(Target);
    else if (Unary && Unary->getOpcode() == UO_AddrOf)
      Note(Unary->getSubExpr());
    const auto *Call = dyn_cast<CallExpr>(S);
    if (!Call)
      return;
    llvm::for_each(Call->arguments(), NotePassed);
    if (const clang::Expr *Object = syntax::objectOf(Call))
      NotePassed(Object);
  });
  return Found;
}

class Checker {
public:
  Checker(const Options &Opts, DirectiveIndex &Index, Diagnoser &Diags)
      : Opts(Opts), Index(Index), Diags(Diags) {}

  void run(ArrayRef<const FunctionDecl *> Functions) {
    for (const FunctionDecl *F : Functions) {
      if (routineOf(F, Index))
        reach(F);
      syntax::forEachDescendant(F->getBody(), Index, [&](Node S) {
        if (const AttachedDirective *A = Index.find(S); A && A->IsRegion)
          reachFrom(S);
      });
    }
    for (const auto &[F, Routine] : Index.Routines)
      reach(Routine.Bound);
    for (const FunctionDecl *F : Functions)
      check(*F);
    for (const Node S : Unreached) {
      AttachedDirective &A = Index.ByMarker[S];
      // Another instantiation may be called in a region.
      if (!ReachedOrphans.contains(A.Source))
        Diags.warnIgnored(A.Where, A.Source->Syntax.Spec->Name,
                          "the loop is in no region, and runs sequentially");
      A = {.Where = A.Where, .Body = A.Body};
    }
  }

private:
  /// What the routine or loop around a statement leaves to it.
  struct Room {
    Level Highest = Level::Gang3;
    /// Such as "a 'worker' loop".
    std::string Owner;
    bool IsOnHost = false;
  };

  void reach(const FunctionDecl *F) {
    const FunctionDecl *Definition = syntax::definitionOf(F);
    if (Definition && Reached.insert(Definition).second)
      reachFrom(Definition->getBody());
  }

  /// A function that is only named may be called through a pointer.
  void reachFrom(Node Root) {
    syntax::forEachDescendant(Root, Index, [&](Node S) {
      const auto *Name = dyn_cast<DeclRefExpr>(S);
      reach(Name ? dyn_cast<FunctionDecl>(Name->getDecl()) : calleeIn(S));
    });
  }

  void check(const FunctionDecl &F) {
    Function = &F;
    Room Whole{.IsOnHost = !Reached.contains(&F)};
    if (const RoutineDirective *Own = routineOf(&F, Index)) {
      Whole.Highest = Own->Uses;
      Whole.Owner = "a '" + nameOfLevel(Own->Uses) + "' routine";
    }
    walk(F.getBody(), Whole);
  }

  void walk(Node S, const Room &Here) {
    if (const FunctionDecl *Callee = calleeIn(S))
      checkCall(S, *Callee, Here);
    const AttachedDirective *A = Index.find(S);
    const Room Inside = A && A->Source ? enter(S, *A, Here) : Here;
    syntax::forEachChild(S, Index, [&](Node Child) { walk(Child, Inside); });
  }

  void checkCall(Node Call, const FunctionDecl &Callee, const Room &Here) {
    const RoutineDirective *Routine = routineOf(&Callee, Index);
    if (!Routine)
      return;
    const std::string Name = "'" + Callee.getNameAsString() + "'";
    if (Routine->Uses > Here.Highest)
      Diags.error(Call->getBeginLoc(),
                  "the '" + nameOfLevel(Routine->Uses) + "' routine " + Name +
                      " cannot be called in " + Here.Owner);
    if (Routine->IsNoHost && Here.IsOnHost)
      Diags.error(
          Call->getBeginLoc(),
          "the 'nohost' routine " + Name +
              " can only be called in a compute construct or a routine");
  }

  Room enter(Node S, const AttachedDirective &A, Room Here) {
    if (A.IsRegion)
      Here = {};
    if (A.IsOrphan && Here.IsOnHost) {
      Unreached.push_back(S);
      return Here;
    }
    if (A.IsOrphan)
      ReachedOrphans.insert(A.Source);
    const std::set<Level> Asked =
        A.IsLoop && A.Spelling == Dialect::OpenACC
            ? levelsOf(A, Opts, Function->getASTContext())
            : std::set<Level>();
    if (Asked.empty())
      return Here;
    if (A.IsOrphan && *Asked.rbegin() > Here.Highest)
      Diags.error(A.Where, "a '" + nameOfLevel(*Asked.rbegin()) +
                               "' loop is not allowed in " + Here.Owner);
    Here.Highest = Level(*Asked.begin() - 1);
    Here.Owner = "a '" + nameOfLevel(*Asked.begin()) + "' loop";
    return Here;
  }

  const Options &Opts;
  DirectiveIndex &Index;
  Diagnoser &Diags;
  const FunctionDecl *Function = nullptr;
  /// The routines, with a directive or without.
  llvm::DenseSet<const FunctionDecl *> Reached;
  llvm::DenseSet<const Pragma *> ReachedOrphans;
  std::vector<Node> Unreached;
};

} // namespace

void adoptOrphan(AttachedDirective &Loop, const FunctionDecl &Function,
                 const DirectiveIndex &Index, const Options &Opts) {
  Loop.IsOrphan = Loop.Schedule.IsAdvice = true;
  const Directive &D = Loop.Source->Syntax;
  const bool SaysOtherwise = llvm::any_of(D.Clauses, [&](const Clause &C) {
    return (C.Spec->Kind == ClauseKind::Seq ||
            C.Spec->Kind == ClauseKind::Auto) &&
           appliesToTarget(D, C, Opts);
  });
  // In a sequential routine there is no level for a plain `loop` to take.
  const RoutineDirective *Routine = routineOf(&Function, Index);
  const bool HasLevel =
      (Routine && Routine->Uses != Level::Seq) || !Loop.Schedule.Levels.empty();
  const bool IsForGangs =
      Loop.Schedule.Levels.empty()
          ? Routine && Routine->Uses >= Level::Gang
          : Loop.Schedule.find(ScheduleClause::Parallel) != nullptr;
  if (IsForGangs && mayUseGangsOwn(Loop, Function, Index))
    Loop.Schedule.Assertion = LoopSchedule::None;
  else if (Loop.Spelling == Dialect::OpenACC && HasLevel && !SaysOtherwise)
    Loop.Schedule.implyIndependence();
}

bool callsForThreads(const clang::Stmt *S, const DirectiveIndex &Index) {
  llvm::SetVector<Node> Bodies;
  Bodies.insert(S);
  bool Found = false;
  for (size_t At = 0; At < Bodies.size() && !Found; ++At)
    syntax::forEachDescendant(Bodies[At], Index, [&](Node Part) {
      const AttachedDirective *A = Index.find(Part);
      const FunctionDecl *Callee = calleeIn(Part);
      const RoutineDirective *Routine = routineOf(Callee, Index);
      Found |= (A && A->IsOrphan) || (Routine && Routine->Uses != Level::Seq);
      if (const FunctionDecl *F = syntax::definitionOf(Callee);
          F && !F->getASTContext().getSourceManager().isInSystemHeader(
                   F->getLocation()))
        Bodies.insert(F->getBody());
    });
  return Found;
}

bool isSerial(const clang::Stmt *S, const DirectiveIndex &Index) {
  const AttachedDirective *A = Index.find(S);
  return A && A->Source && A->Source->Syntax.is(part::Serial);
}

void checkLevels(ArrayRef<const Decl *> Bodies, const Options &Opts,
                 DirectiveIndex &Index, Diagnoser &Diags) {
  const auto IsOrphan = [](const auto &Entry) { return Entry.second.IsOrphan; };
  if (Index.Routines.empty() && llvm::none_of(Index.ByMarker, IsOrphan))
    return;
  std::vector<const FunctionDecl *> Functions;
  for (const Decl *Owner : Bodies)
    if (const auto *F = dyn_cast<FunctionDecl>(Owner);
        F && !F->isDependentContext() &&
        !F->getASTContext().getSourceManager().isInSystemHeader(
            F->getLocation()))
      Functions.push_back(F);
  Checker(Opts, Index, Diags).run(Functions);
}

} // namespace acccc
