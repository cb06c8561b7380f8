#include "Frontend/Tasks/Sites.h"

#include "Frontend/Pragma/Bodies.h"

#include "clang/AST/ASTContext.h"
#include "clang/AST/ASTLambda.h"
#include "clang/AST/ExprCXX.h"
#include "clang/AST/StmtCXX.h"
#include "clang/Basic/SourceManager.h"

using namespace clang;

namespace acccc {
namespace {

using Node = const clang::Stmt *;

/// Finds the sites of one body, and the jumps that cross the edge of a task.
class SiteFinder {
public:
  SiteFinder(TaskUnit &Unit, const Decl &Owner, bool IsTemplated)
      : Unit(Unit), Function(dyn_cast<FunctionDecl>(&Owner)),
        IsTemplated(IsTemplated) {}

  void run(Node Body) {
    walk(Body, {});
    for (const Jump &J : Jumps)
      if (const TaskSite *To = Labels.lookup(J.Label); To != J.From)
        refuse(J.Where, J.From && !encloses(J.From, To) ? "out of" : "into");
  }

private:
  /// The tasks that hold a statement, and the targets of its jumps.
  struct Scope {
    const TaskSite *Task = nullptr;
    const TaskSite *Switch = nullptr;
    const TaskSite *Break = nullptr;
    const TaskSite *Continue = nullptr;
    /// The statement is not the only one that its parent has room for.
    bool InBlock = false;
  };

  struct Jump {
    Node Where;
    const LabelDecl *Label;
    const TaskSite *From;
  };

  static bool encloses(const TaskSite *Outer, const TaskSite *Inner) {
    while (Inner && Inner != Outer)
      Inner = Inner->Parent;
    return Inner != nullptr;
  }

  void refuse(Node S, StringRef Direction) {
    Unit.Diags.error(S->getBeginLoc(), "cannot jump " + Direction + " a task");
  }

  static bool leaves(Node S, const Scope &Here) {
    if (isa<BreakStmt>(S))
      return Here.Break != Here.Task;
    if (isa<ContinueStmt>(S))
      return Here.Continue != Here.Task;
    return Here.Task && isa<ReturnStmt, CoreturnStmt, CoroutineSuspendExpr>(S);
  }

  void noteJumps(Node S, Scope &Here) {
    if (const auto *Return = dyn_cast<ReturnStmt>(S);
        Return && Here.Task && Return->getRetValue())
      Unit.Diags.error(S->getBeginLoc(), "a task cannot return a value");
    else if (leaves(S, Here))
      refuse(S, "out of");
    else if (isa<SwitchCase>(S) && Here.Switch != Here.Task)
      refuse(S, "into");
    else if (const auto *Label = dyn_cast<LabelStmt>(S))
      Labels[Label->getDecl()] = Here.Task;
    else if (const auto *Goto = dyn_cast<GotoStmt>(S))
      Jumps.push_back({S, Goto->getLabel(), Here.Task});
    else if (const auto *Address = dyn_cast<AddrLabelExpr>(S))
      Jumps.push_back({S, Address->getLabel(), Here.Task});
    else if (isa<SwitchStmt>(S))
      Here.Switch = Here.Break = Here.Task;
    else if (isLoop(S))
      Here.Continue = Here.Break = Here.Task;
  }

  void walk(Node S, Scope Here) {
    if (!S || isa<LambdaExpr>(S))
      return;
    if (std::optional<Marker> M = Unit.Reader.taskMarkerOf(S)) {
      addSite(S, std::move(*M), Here);
      return;
    }
    if (const auto *Coroutine = dyn_cast<CoroutineBodyStmt>(S)) {
      walk(Coroutine->getBody(), Here);
      return;
    }
    noteJumps(S, Here);
    if (!isa<LabelStmt, SwitchCase>(S))
      Here.InBlock = isa<CompoundStmt>(S);
    if (const auto *Captured = dyn_cast<CapturedStmt>(S))
      walk(Captured->getCapturedStmt(), Here);
    for (const Node Child : S->children())
      walk(Child, Here);
  }

  /// What is wrong with the place of M, if anything.
  StringRef misplacement(const Marker &M, const Scope &Here) const {
    if (Function && Function->isConstexpr() && !isLambdaCallOperator(Function))
      return "is not allowed in a constexpr function";
    if (!M.Body)
      return Here.InBlock ||
                     Unit.Editor.next(M.Source->Introducer).is(tok::semi)
                 ? ""
                 : "is not allowed here";
    if (M.syntax().is(part::TaskIter) && !isLoop(withoutAttributes(M.Body)))
      return "must be followed by a loop";
    return isa<DeclStmt>(M.Body) || isMissing(M.Body, Unit.Context)
               ? "must be followed by a statement"
               : "";
  }

  void addSite(Node S, Marker M, Scope Here) {
    const Directive &D = M.syntax();
    if (const StringRef Problem = misplacement(M, Here); !Problem.empty()) {
      Unit.Diags.error(M.Source->where(),
                       "directive '" + D.Spec->Name + "' " + Problem);
      return;
    }
    Unit.Index.TaskMarkers[S] = &D;
    TaskSite &Site = Unit.Sites.emplace_back();
    static_cast<Marker &>(Site) = std::move(M);
    Site.Statement = S;
    Site.Function = Function;
    Site.IsTemplated = IsTemplated;
    Site.Parent = Here.Task;
    if (D.is(part::MakesTasks))
      Here.Task = &Site;
    if (D.is(part::TaskLoop | part::For))
      Here.Continue = &Site;
    Here.InBlock = false;
    walk(Site.Body, Here);
  }

  TaskUnit &Unit;
  const FunctionDecl *Function;
  bool IsTemplated;
  llvm::DenseMap<const LabelDecl *, const TaskSite *> Labels;
  std::vector<Jump> Jumps;
};

using BodyEnds = llvm::DenseMap<const Pragma *, SourceLocation>;

/// An instantiation can end early: a fold expression loses its last tokens.
void findEnds(Node S, const TaskUnit &Unit, BodyEnds &Ends) {
  if (!S)
    return;
  if (const auto M = Unit.Reader.taskMarkerOf(S); M && M->Body) {
    SourceLocation &End = Ends[M->Source];
    const SourceLocation Own = M->Body->getEndLoc();
    if (End.isInvalid() ||
        Unit.Context.getSourceManager().isBeforeInTranslationUnit(End, Own))
      End = Own;
  }
  for (const Node Child : S->children())
    findEnds(Child, Unit, Ends);
}

} // namespace

void findSites(TaskUnit &Unit) {
  const UnitContents All = contentsOf(Unit.Context, Unit.Reader);
  const auto IsPattern = [](const Decl *Owner) {
    return cast<DeclContext>(Owner)->isDependentContext();
  };
  llvm::DenseSet<SourceLocation> Templates;
  BodyEnds Ends;
  for (const Decl *Owner : llvm::make_filter_range(All.Bodies, IsPattern)) {
    Templates.insert(Owner->getBody()->getBeginLoc());
    findEnds(Owner->getBody(), Unit, Ends);
  }
  for (const Decl *Owner : All.Bodies)
    if (const Node Body = Owner->getBody(); !IsPattern(Owner))
      SiteFinder(Unit, *Owner, Templates.contains(Body->getBeginLoc()))
          .run(Body);
  for (TaskSite &Site : Unit.Sites)
    if (Site.Body)
      Site.End = Ends.lookup_or(Site.Source, Site.Body->getEndLoc());
}

std::vector<std::vector<const TaskSite *>> byDirective(const TaskUnit &Unit) {
  llvm::MapVector<const Pragma *, std::vector<const TaskSite *>> Groups;
  for (const TaskSite &Site : Unit.Sites)
    Groups[Site.Source].push_back(&Site);
  return {Groups.values().begin(), Groups.values().end()};
}

} // namespace acccc
