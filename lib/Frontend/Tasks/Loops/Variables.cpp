#include "Frontend/Tasks/Loops/Variables.h"

#include "Frontend/Lower/SourceFacts.h"
#include "Frontend/Lower/Syntax.h"
#include "Frontend/Tasks/Items.h"
#include "Frontend/Tasks/Loops/Shape.h"
#include "Frontend/Tasks/Sharing.h"
#include "Frontend/Tasks/Uses.h"

#include "clang/Basic/SourceManager.h"
#include "llvm/Support/SaveAndRestore.h"

using namespace clang;

namespace acccc {
namespace {

bool isIn(TokenRange Inner, TokenRange Outer) {
  return Outer.Begin <= Inner.Begin && Inner.End <= Outer.End;
}

/// The operands that the user wrote in an item.
std::vector<unsigned> operandsOf(const TaskSite &Site, const TaskItem &Item) {
  std::vector<unsigned> Ids;
  for (const auto &[Id, Each] : llvm::enumerate(Site.syntax().Operands))
    if (isIn(Each.Tokens, Item.Tokens) && Each.Use != Operand::Prefix)
      Ids.push_back(Id);
  return Ids;
}

bool namesCounter(const TaskSite &Site, const TaskItem &Item) {
  return llvm::any_of(operandsOf(Site, Item), [&](unsigned Id) {
    return llvm::any_of(Site.Nest.Loops, [&](const CountedLoop &Loop) {
      return mentions(Site.Operands[Id], Loop.Counter);
    });
  });
}

/// How a loop's body assigns the variables around it.
class Assignments {
public:
  Assignments(const clang::Stmt *Body, const PragmaReader &Reader)
      : Reader(Reader) {
    walk(Body);
  }

  /// In the first part of a `for`.
  llvm::DenseSet<const ValueDecl *> Counters;
  /// Outside `critical` and `atomic`.
  llvm::DenseSet<const ValueDecl *> Unguarded;

private:
  void walk(const clang::Stmt *S) {
    const std::optional<Marker> M = S ? Reader.taskMarkerOf(S) : std::nullopt;
    if (!S || (M && M->syntax().is(part::Critical | part::TaskAtomic)))
      return;
    if (const clang::Expr *Target = syntax::targetOf(S))
      Unguarded.insert(declarationNamedBy(Target));
    if (const auto *For = dyn_cast<ForStmt>(S))
      if (const auto *Start = dyn_cast_or_null<BinaryOperator>(For->getInit());
          Start && Start->getOpcode() == BO_Assign &&
          !mentions(Start->getRHS(), declarationNamedBy(Start->getLHS())))
        Counters.insert(declarationNamedBy(Start->getLHS()));
    for (const clang::Stmt *Child : S->children())
      walk(Child);
  }

  const PragmaReader &Reader;
};

/// Whether each thread of an OpenMP team around Site would have its own V.
bool belongsToThread(const TaskSite &Site, const ValueDecl *V,
                     const TaskUnit &Unit) {
  const SourceManager &SM = Unit.Context.getSourceManager();
  return llvm::any_of(Unit.Sites, [&](const TaskSite &Team) {
    const Directive &D = Team.syntax();
    const auto Holds = [&](SourceLocation Where) {
      return SM.isPointWithin(Where, Team.Source->Introducer,
                              Team.Body->getEndLoc());
    };
    const auto Lists = [&](const Clause &C) {
      return C.Spec->Name != "shared" &&
             llvm::any_of(
                 ArrayRef(D.Tokens).slice(C.Tokens.Begin,
                                          C.Tokens.End - C.Tokens.Begin),
                 [&](const PragmaToken &T) { return T.Text == V->getName(); });
    };
    return D.is(part::Team) && Holds(Site.Source->Introducer) &&
           (Holds(V->getLocation()) || llvm::any_of(D.Clauses, Lists));
  });
}

/// Whether only the loop's own text sees what it assigns to V.
bool isScratch(const TaskSite &Site, const ValueDecl *V,
               lowering::SourceFacts &Facts) {
  const auto *Local = dyn_cast<VarDecl>(V);
  if (!Local || !Site.Function || Local->getType()->isReferenceType() ||
      !Facts.indexOf(Site.Function).owns(Local))
    return false;
  const lowering::Reach &Address = Facts.reachOfAddress(Site.Function, Local);
  return !Address.leavesFunction() && Address.Holders.empty() &&
         !Facts.livenessOf(Site.Function).isLiveAfter(Local, Site.Statement);
}

/// `for` shares its variables. A program for OpenMP may count on a thread's own
/// ones instead, which only the sequential order replaces.
void checkSharedVariables(TaskSite &Site, TaskUnit &Unit) {
  const Assignments Assigned(Site.Body, Unit.Reader);
  const OuterUses Uses = outerUsesIn(Site.Body, Unit.Reader);
  const bool HasOwnTeam = Site.syntax().Spec->Name.starts_with("parallel");
  lowering::SourceFacts Facts(Unit.Context, Unit.Index);
  for (TaskCapture &Capture : Site.Captures) {
    const ValueDecl *V = Capture.Variable;
    if (Capture.Is != TaskCapture::Shared ||
        Capture.Why != TaskCapture::Default)
      continue;
    const bool IsCounter = Assigned.Counters.contains(V);
    if (IsCounter && isScratch(Site, V, Facts)) {
      Capture.Is = TaskCapture::FirstPrivate;
    } else if (IsCounter ||
               (!HasOwnTeam &&
                (Assigned.Unguarded.contains(V) ||
                 (Uses.lookup(V).MayChange && !V->getType()->isPointerType() &&
                  belongsToThread(Site, V, Unit))))) {
      Site.Nest.IsOneChunk = true;
      Unit.Diags.warn(
          {.Kind = RemarkKind::LoopUndivided,
           .Where = {.Handle = Site.Source->where().getRawEncoding()},
           .Arguments = {V->getNameAsString()}});
    }
  }
}

} // namespace

void shareLoopVariables(TaskSite &Site, TaskUnit &Unit) {
  const CountedNest &Nest = Site.Nest;
  {
    const llvm::SaveAndRestore InTask(Site.Body,
                                      Nest.Collapsed < Nest.Loops.size()
                                          ? Nest.Loops[Nest.Collapsed].Loop
                                          : Site.Body);
    shareVariables(Site, Unit);
  }
  // The task declares its own counters.
  llvm::erase_if(Site.Captures, [&](const TaskCapture &Capture) {
    return Nest.counts(Capture.Variable);
  });
  for (TaskAccess &Access :
       llvm::concat<TaskAccess>(Site.Accesses, Site.Copies)) {
    Access.IsRepeated = namesCounter(Site, *Access.Syntax);
    Access.HasCopy &= !Access.IsRepeated;
  }
  for (const unsigned Id : lastPrivates(Site))
    for (TaskCapture &Capture : Site.Captures)
      if (Capture.Variable == declarationNamedBy(Site.Operands[Id]))
        Capture.Is = TaskCapture::FirstPrivate;
  if (Site.syntax().is(part::For))
    checkSharedVariables(Site, Unit);
}

std::vector<unsigned> lastPrivates(const TaskSite &Site) {
  std::vector<unsigned> Ids;
  for (const Clause &C : Site.syntax().Clauses)
    for (const Clause::Value &Value : C.Values)
      if (C.Spec->Kind == ClauseKind::LastPrivate && Value.Id &&
          !Site.Nest.counts(declarationNamedBy(Site.Operands[*Value.Id])))
        Ids.push_back(*Value.Id);
  return Ids;
}

bool movesEvenly(const TaskSite &Site, const TaskAccess &Access) {
  const TaskItem &Item = *Access.Syntax;
  const CountedLoop &Inner = Site.Nest.Loops.back();
  const bool IsWhole = Item.Shape.empty() && Item.Steps.empty();
  const auto IsLinear = [&](unsigned Id) {
    const clang::Expr *E = Site.Operands[Id];
    const bool IsExtent = llvm::is_contained(Item.Shape, Id);
    return IsExtent ? !mentions(E, Inner.Counter)
                    : isLinear(E, IsWhole && Id == Item.Base, Inner.Counter);
  };
  // Further steps may load a pointer from the element that the counter picks.
  const bool LoadsNothing = llvm::none_of(
      llvm::drop_end(Item.Steps, !Item.Steps.empty()),
      [&](const TaskItem::Step &Step) {
        return Step.Result &&
               !Site.Operands[*Step.Result]->getType()->isArrayType();
      });
  return Inner.Bound && Site.Nest.Collapsed == Site.Nest.Loops.size() &&
         Item.Iterators.empty() && LoadsNothing &&
         (IsWhole || !Access.Base->getType()->isRecordType()) &&
         llvm::all_of(operandsOf(Site, Item), IsLinear);
}

} // namespace acccc
