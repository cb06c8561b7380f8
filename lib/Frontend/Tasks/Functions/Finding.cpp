#include "Frontend/Tasks/Functions/Finding.h"

#include "Frontend/Tasks/Functions/Forms.h"
#include "Frontend/Tasks/Functions/Parameters.h"

#include "clang/AST/ASTContext.h"
#include "clang/AST/Attr.h"
#include "clang/AST/DeclTemplate.h"
#include "clang/AST/DynamicRecursiveASTVisitor.h"
#include "clang/AST/ExprCXX.h"
#include "clang/Basic/SourceManager.h"
#include "llvm/Support/SaveAndRestore.h"

using namespace clang;

namespace acccc {
namespace {

/// Lists what may be, call or import a function task.
class Collector : public DynamicRecursiveASTVisitor {
public:
  Collector() {
    ShouldVisitTemplateInstantiations = true;
    ShouldWalkTypesOfTypeLocs = false;
  }

  bool TraverseDecl(Decl *D) override {
    const auto *F = dyn_cast_or_null<FunctionDecl>(D);
    const llvm::SaveAndRestore Inside(Caller, F ? F : Caller);
    if (F && F->hasAttr<LockReturnedAttr>() && !F->isTemplateInstantiation())
      Marked.insert(F);
    return DynamicRecursiveASTVisitor::TraverseDecl(D);
  }

  bool TraverseLambdaExpr(LambdaExpr *Lambda) override {
    for (clang::Expr *Initialiser : Lambda->capture_inits())
      TraverseStmt(Initialiser);
    if (FunctionTemplateDecl *Generic = Lambda->getDependentCallOperator())
      return llvm::all_of(Generic->specializations(),
                          [&](FunctionDecl *F) { return traverseBody(F); });
    return traverseBody(Lambda->getCallOperator());
  }

  // What is never evaluated creates no task.
  bool TraverseTypeLoc(TypeLoc, bool) override { return true; }
  bool TraverseRequiresExpr(RequiresExpr *) override { return true; }
  bool TraverseCXXNoexceptExpr(CXXNoexceptExpr *) override { return true; }

  bool VisitCallExpr(CallExpr *Call) override {
    if (!Caller || !Caller->isDependentContext())
      Calls[{Call->getBeginLoc(), Call->getEndLoc()}].push_back(
          {.Call = Call, .Caller = Caller});
    return true;
  }

  bool VisitUsingDecl(UsingDecl *Using) override {
    Usings.push_back(Using);
    return true;
  }

  llvm::SetVector<const FunctionDecl *> Marked;
  llvm::MapVector<std::pair<SourceLocation, SourceLocation>,
                  std::vector<TaskCall>>
      Calls;
  std::vector<const UsingDecl *> Usings;

private:
  bool traverseBody(const FunctionDecl *F) {
    const llvm::SaveAndRestore Inside(Caller, F);
    return TraverseStmt(F->getBody());
  }

  const FunctionDecl *Caller = nullptr;
};

/// The declaration that the text has for F.
const FunctionDecl *patternOf(const FunctionDecl &F) {
  const FunctionDecl *Pattern =
      F.getTemplateInstantiationPattern(/*ForDefinition=*/false);
  return Pattern ? Pattern : &F;
}

/// Why F cannot be a task; empty if it can.
StringRef obstacleOf(const FunctionDecl &F, const SourceEditor &Editor) {
  const QualType Result = F.getReturnType();
  if (!F.getIdentifier() && F.getOverloadedOperator() != OO_Call)
    return "only a function with a name, or 'operator()', can be one";
  if (!Result->isVoidType() && !Result->isDependentType() &&
      !Result->isUndeducedType())
    return "it returns a value";
  if (F.isVariadic())
    return "it takes a variable number of arguments";
  if (F.hasCXXExplicitFunctionObjectParameter())
    return "it has an explicit object parameter";
  if (F.isMain() || F.isConsteval() || F.isDeleted())
    return "the program does not call it at run time";
  if (Editor.previous(F.getLocation()).is(tok::comma))
    return "its declaration also declares something else";
  return "";
}

class Finder {
public:
  explicit Finder(TaskUnit &Unit)
      : Unit(Unit), SM(Unit.Context.getSourceManager()) {}

  void run() {
    Collector Found;
    Found.TraverseAST(Unit.Context);
    for (const FunctionDecl *F : Found.Marked)
      addTasksOf(*F);
    for (const Pragma *P : Unit.Reader.functionPragmas())
      if (!Attached.contains(P))
        Unit.Diags.error(P->where(),
                         "directive 'task' must be followed by a statement, or "
                         "by a function with a prototype");
    for (std::vector<TaskCall> &Group : Found.Calls.values())
      addCalls(Group);
    for (const UsingDecl *Using : Found.Usings)
      addImports(*Using);
  }

private:
  void addTasksOf(const FunctionDecl &F) {
    for (const auto *Attribute : F.specific_attrs<LockReturnedAttr>())
      if (const std::optional<Marker> M = Unit.Reader.markerOf(*Attribute);
          M && !Attribute->isInherited() && Attached.insert(M->Source).second &&
          check(F, *M->Source))
        addTask(F, *M);
  }

  void addTask(const FunctionDecl &F, const Marker &M) {
    std::vector<FunctionTask *> &Earlier = ByFunction[F.getCanonicalDecl()];
    // The wrapper of a specialisation is no template, and hides none.
    FunctionTask &Task = Unit.Functions.Tasks.emplace_back(
        M.Source, &F, Earlier.size() + F.isFunctionTemplateSpecialization());
    Task.Written = M;
    Earlier.push_back(&Task);
    if (!F.isDependentContext())
      addSite(Task, F, M);
  }

  bool check(const FunctionDecl &F, const Pragma &P) {
    const StringRef Obstacle = obstacleOf(F, Unit.Editor);
    if (!Obstacle.empty())
      Unit.Diags.error(P.where(), "'" + F.getNameAsString() +
                                      "' cannot be a task: " + Obstacle);
    return Obstacle.empty();
  }

  const TaskSite &addSite(FunctionTask &Task, const FunctionDecl &F,
                          const Marker &M) {
    TaskSite &Site = Task.Sites.emplace_back(M);
    Site.Function = &F;
    Site.IsTemplated = &F != Task.Declared;
    readFunctionClauses(Site, *Task.Declared, Unit);
    return Site;
  }

  std::optional<Marker> markerOn(const FunctionDecl &F, const Pragma *P) const {
    for (const FunctionDecl *Each : F.redecls())
      for (const auto *Attribute : Each->specific_attrs<LockReturnedAttr>())
        if (std::optional<Marker> M = Unit.Reader.markerOf(*Attribute);
            M && M->Source == P)
          return M;
    return std::nullopt;
  }

  /// Null after an error.
  const TaskSite *siteFor(FunctionTask &Task, const FunctionDecl &Callee) {
    if (!Task.Declared->isDependentContext())
      return &Task.Sites.front();
    const auto [Entry, IsNew] =
        Instances.try_emplace({&Task, Callee.getCanonicalDecl()});
    if (!IsNew || !check(Callee, *Task.Source))
      return Entry->second;
    std::optional<Marker> M = markerOn(Callee, Task.Source);
    if (!M)
      M = markerOn(*Task.Declared, Task.Source);
    if (M && llvm::none_of(M->Operands, [](const clang::Expr *E) {
          return E->isInstantiationDependent();
        }))
      Entry->second = &addSite(Task, Callee, *M);
    else
      Unit.Diags.error(
          Task.Source->where(),
          "the clauses cannot be applied to a specialization of '" +
              Callee.getNameAsString() + "'; give it a directive of its own");
    return Entry->second;
  }

  /// The tasks of F, or of what it specialises or overrides. Sets F to that.
  ArrayRef<FunctionTask *> tasksOf(const FunctionDecl *&F) const {
    const FunctionTemplateDecl *Primary = F->getPrimaryTemplate();
    for (const FunctionDecl *Key :
         {patternOf(*F), Primary ? patternOf(*Primary->getTemplatedDecl()) : F})
      if (const auto Found = ByFunction.find(Key->getCanonicalDecl());
          Found != ByFunction.end())
        return Found->second;
    if (const auto *Method = dyn_cast<CXXMethodDecl>(F))
      for (const FunctionDecl *Overridden : Method->overridden_methods())
        if (const auto Inherited = tasksOf(Overridden); !Inherited.empty()) {
          F = Overridden;
          return Inherited;
        }
    return {};
  }

  bool isBefore(SourceLocation A, SourceLocation B) const {
    return SM.isBeforeInTranslationUnit(A, B);
  }

  /// The last directive before the call. The members of a class see each other,
  /// and a template may see what is declared before its instantiation.
  FunctionTask *taskSeenBy(const TaskCall &C,
                           ArrayRef<FunctionTask *> Tasks) const {
    for (FunctionTask *Task : llvm::reverse(Tasks))
      if (isBefore(Task->Declared->getLocation(), C.Call->getEndLoc()))
        return Task;
    const FunctionDecl &First = *Tasks.front()->Declared;
    const bool IsSeen =
        First.isCXXClassMember() || First.getLexicalDeclContext()->isRecord() ||
        !isBefore(First.getFirstDecl()->getLocation(), C.Call->getEndLoc());
    return IsSeen ? Tasks.front() : nullptr;
  }

  void resolve(TaskCall &C) {
    const FunctionDecl *Callee = C.Call->getDirectCallee();
    const ArrayRef<FunctionTask *> Tasks =
        namedCallee(*C.Call) ? tasksOf(Callee) : ArrayRef<FunctionTask *>();
    if (Tasks.empty() || Tasks.back()->Source->isOnlyVersion())
      return;
    const auto Ignore = [&](const char *Why) {
      Unit.Diags.warnIgnored(C.Call->getExprLoc(), "task", Why);
    };
    FunctionTask *Task = taskSeenBy(C, Tasks);
    if (!Task)
      return Ignore("this call comes before the directive");
    if (SM.isInSystemHeader(C.Call->getExprLoc()) &&
        !SM.isInSystemHeader(Task->Source->where()))
      return Ignore("a call in a system header is a plain call");
    const CallForm Form = formOf(*C.Call, *Task, Unit.Diags);
    if (Form.IsQualified && Callee != C.Call->getDirectCallee())
      return Ignore("this call names a function that has no directive");
    C.Task = Task;
    C.Form = Form;
    C.Site = siteFor(*Task, *Callee);
    if (Unit.Opts.runsTasks())
      Unit.Index.TaskCalls.insert(C.Call);
    const SourceRange Own = Task->Declared->getSourceRange();
    Task->IsRecursive |= Task->Declared->doesThisDeclarationHaveABody() &&
                         isBefore(C.Call->getEndLoc(), Own.getEnd());
  }

  void addCalls(std::vector<TaskCall> &Group) {
    for (TaskCall &C : Group)
      resolve(C);
    if (llvm::any_of(Group, [](const TaskCall &C) { return C.Task; }))
      Unit.Functions.Calls.push_back(std::move(Group));
  }

  void addImports(const UsingDecl &Using) {
    for (const UsingShadowDecl *Shadow : Using.shadows())
      if (const FunctionDecl *F = Shadow->getTargetDecl()->getAsFunction())
        for (const FunctionTask *Task : tasksOf(F))
          if (isBefore(Task->Declared->getLocation(), Using.getLocation()))
            Unit.Functions.Imports.push_back(
                {Using.getQualifierLoc().getSourceRange(),
                 Using.getNameInfo().getEndLoc(), Task});
  }

  TaskUnit &Unit;
  const SourceManager &SM;
  llvm::DenseSet<const Pragma *> Attached;
  llvm::DenseMap<const FunctionDecl *, std::vector<FunctionTask *>> ByFunction;
  llvm::DenseMap<std::pair<const FunctionTask *, const FunctionDecl *>,
                 const TaskSite *>
      Instances;
};

} // namespace

void findFunctionTasks(TaskUnit &Unit) {
  if (!Unit.Reader.functionPragmas().empty())
    Finder(Unit).run();
}

} // namespace acccc
