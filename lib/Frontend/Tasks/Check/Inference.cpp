#include "Frontend/Tasks/Check/Inference.h"

#include "Emit/Multicore.h"
#include "Frontend/Tasks/AccessCalls.h"
#include "Frontend/Tasks/Check/Locals.h"
#include "Frontend/Tasks/Functions/Signature.h"
#include "Frontend/Tasks/Loops/Variables.h"
#include "Frontend/Tasks/Sharing.h"
#include "Plan/TaskAccesses.h"

#include "llvm/ADT/StringExtras.h"

namespace acccc {
namespace {

constexpr const char *WaitForAll = "acccc_taskwait(); ";

std::string accessAll() {
  return "acccc_task_access_all(" + NewTask.str() + "); ";
}

bool isInside(const TaskSite &Inner, const TaskSite &Outer) {
  return Inner.Parent &&
         (Inner.Parent == &Outer || isInside(*Inner.Parent, Outer));
}

bool isMovedAway(const clang::ParmVarDecl &P) {
  return !P.getType()->isLValueReferenceType() &&
         !P.getType().getNonReferenceType().isTriviallyCopyableType(
             P.getASTContext());
}

/// A wrapper follows the function's definition only if that is in the scope of
/// the declaration.
bool isSeenBy(const clang::FunctionDecl &Declared,
              const clang::ValueDecl &Global, const TaskSource &Source) {
  const bool IsHidden =
      !Declared.getLangOpts().CPlusPlus &&
      llvm::any_of(Declared.parameters(), [&](const clang::ParmVarDecl *P) {
        return P->getDeclName() == Global.getDeclName();
      });
  return !IsHidden &&
         (Declared.getLexicalDeclContext()->getRedeclContext()->Equals(
              Source.Function->getLexicalDeclContext()->getRedeclContext()) ||
          Declared.getASTContext().getSourceManager().isBeforeInTranslationUnit(
              Global.getCanonicalDecl()->getLocation(),
              Declared.getLocation()));
}

class Inference {
public:
  Inference(TaskSite &Site, TaskBodies &Bodies)
      : Site(Site), Bodies(Bodies), Unit(Bodies.Unit) {}

  Remarks run() {
    if (Unit.Opts.runsTasks())
      Unit.Editor.useTasks("acccc/inference.h");
    const std::optional<TaskSource> Source = Bodies.sourceOf(Site);
    if (Site.Body && Site.Function)
      shareLocals();
    if (!Source)
      giveUp("the body is in another file, or virtual, for the function",
             Bodies.placeOf(Site));
    else
      infer(*Source);
    return std::move(Said);
  }

private:
  void say(RemarkKind Kind, std::string What) {
    Said.push_back({.Kind = Kind, .Arguments = {std::move(What)}});
  }

  void shareLocals() {
    const LocalSharing Decided = shareForInference(Site, Bodies);
    // The defaults of a task rest on how the task around it has a variable.
    for (TaskSite *Inner : Bodies.Sites)
      if (isInside(*Inner, Site)) {
        std::vector<TaskAccess> Settled = Inner->Accesses;
        if (Inner->syntax().is(part::Task))
          shareVariables(*Inner, Unit);
        else
          shareLoopVariables(*Inner, Unit);
        Inner->Accesses = std::move(Settled);
      }
    const char *AddressOf =
        Unit.Context.getLangOpts().CPlusPlus ? "__builtin_addressof" : "&";
    for (const std::string &Name : Decided.Awaited)
      Site.InferredCalls +=
          llvm::formatv(R"(acccc_task_await({0}({1}), sizeof({1}), "{1}"); )",
                        AddressOf, Name);
    Awaited = Decided.Awaited;
    if (!Decided.Exposed.empty()) {
      Site.InferredAfter = WaitForAll;
      say(RemarkKind::TaskAwaited,
          "no taskwait protects " + llvm::join(Decided.Exposed, ", "));
    }
  }

  /// The waits order the task among its siblings, even those with no clauses.
  /// The access makes it wait for what a weak parent has not waited for.
  void giveUp(const std::string &Why, const SourceSpan &Culprit) {
    Unit.Feedback[Site.Function].push_back(
        {.Kind = RemarkKind::NotInferred,
         .Where = Bodies.placeOf(Site),
         .Arguments = {Why, std::to_string(Culprit.Line)}});
    Site.InferredCalls = WaitForAll + accessAll();
    Site.InferredAfter = WaitForAll;
    Site.WaitsForChildren = true;
    Said.clear();
    say(RemarkKind::TaskInferred, "all memory");
  }

  void infer(const TaskSource &Source) {
    LoweredTask Task = Bodies.lower(Source);
    Task.Model.IsRepeated = !Site.syntax().is(part::Task);
    VariablePool &Variables = Task.Names.Model.Variables;
    const Var Handle =
        Variables.add({.Name = "task", .Ty = AddressType, .IsOuter = true});
    Task.Names.Bindings[Handle] = {.Text = NewTask.str()};
    const AccessPlan Planned = planAccesses(
        Task.Model, Handle, Site.mayRunOnDevice() && Site.CopiesDependences,
        llvm::formatv("acccc_auto_{0}_{1}", Bodies.placeOf(Site).Line,
                      Unit.Prelude.size()),
        Variables);
    if (Planned.Culprit)
      return giveUp(Planned.Culprit->Text, Planned.Culprit->Where);
    if (const clang::ValueDecl *Lost =
            Site.Body ? nullptr
                      : fitWrapper(Planned.Accesses.entry(), Task, Source))
      return giveUp("the caller cannot look into " + Lost->getNameAsString() +
                        ", declared",
                    spanOf(Unit.Context, Lost->getLocation()));
    if (Unit.Opts.runsTasks())
      Unit.Prelude += emitMulticore(Planned.Accesses);
    // With no copies, regions take their data from the host.
    Site.InferredCalls += llvm::formatv(
        "if (!{0}) {{ {1}{2}} ", callOf(Planned.Accesses, Task.Names),
        Site.mayRunOnDevice() ? WaitForAll : "", accessAll());
    // A child with no clauses would hold nothing once the body has ended.
    Site.WaitsForChildren = Task.HasChildren;
    Said.insert(Said.begin(),
                {.Kind = RemarkKind::TaskInferred,
                 .Arguments = {Planned.Clauses.empty()
                                   ? "none"
                                   : llvm::join(Planned.Clauses, " ")}});
    llvm::append_range(Awaited, Planned.Awaited);
    if (!Awaited.empty())
      say(RemarkKind::TaskAwaits, llvm::join(Awaited, ", "));
  }

  /// The code for a function task stands in its wrapper, which repeats the
  /// declaration. Gives what cannot be used there, if anything.
  const clang::ValueDecl *fitWrapper(const Routine &Entry, LoweredTask &Task,
                                     const TaskSource &Source) const {
    const clang::FunctionDecl &Declared = *Bodies.Declared.lookup(&Site);
    for (const Parameter &Each : Entry.Parameters) {
      const auto Found = Task.Declarations.find(Each.Name);
      if (Found == Task.Declarations.end() || !Found->second)
        continue;
      const auto *P = llvm::dyn_cast<clang::ParmVarDecl>(Found->second);
      if (P ? isMovedAway(*P) : !isSeenBy(Declared, *Found->second, Source))
        return Found->second;
      if (P && Declared.getNumParams() == Source.Function->getNumParams()) {
        std::string &Text = Task.Names.Bindings[Each.Name].Text;
        Text.replace(
            Text.rfind(P->getName()), P->getName().size(),
            nameOf(*Declared.getParamDecl(P->getFunctionScopeIndex())));
      }
    }
    return nullptr;
  }

  TaskSite &Site;
  TaskBodies &Bodies;
  TaskUnit &Unit;
  std::vector<std::string> Awaited;
  Remarks Said;
};

} // namespace

Remarks inferAccesses(TaskSite &Site, TaskBodies &Bodies) {
  return Inference(Site, Bodies).run();
}

} // namespace acccc
