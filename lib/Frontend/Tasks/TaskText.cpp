#include "Frontend/Tasks/TaskText.h"

#include "Frontend/Instantiation.h"
#include "Frontend/Lower/Region.h"
#include "Frontend/Tasks/AccessCalls.h"
#include "Frontend/Tasks/CaptureText.h"
#include "Frontend/Tasks/Devices/DeviceText.h"
#include "Frontend/Tasks/Reductions.h"
#include "Frontend/Tasks/Uses.h"

#include "clang/AST/Decl.h"
#include "clang/AST/Stmt.h"
#include "clang/Lex/Lexer.h"
#include "llvm/ADT/SmallVectorExtras.h"
#include "llvm/Support/FormatVariadic.h"

using namespace clang;

namespace acccc {
namespace {

using llvm::formatv;

/// Strings stand for themselves; anything else gives its own spelling.
std::string labelOf(const Directive &D) {
  const Clause *C = D.find(ClauseKind::Label);
  if (!C)
    return "0";
  const TokenRange Inside{C->Tokens.Begin + 2, C->Tokens.End - 1};
  for (unsigned At = Inside.Begin; At < Inside.End; ++At)
    if (!D.Tokens[At].Text.starts_with('"'))
      return stringLiteral(D.textOf(Inside));
  return D.codeOf(Inside);
}

bool isThreadLocal(const ValueDecl *V) {
  const auto *Variable = dyn_cast_or_null<VarDecl>(V);
  return Variable && Variable->getTLSKind() != VarDecl::TLS_None;
}

/// A clause means the creator's instance of a thread-local variable, which the
/// body names only on that thread.
bool needsCreatorsThread(const TaskSite &Site, Diagnoser &Diags) {
  const ValueDecl *Found = nullptr;
  for (const TaskCapture &Capture : Site.Captures)
    if (Capture.Is == TaskCapture::Shared &&
        Capture.Why != TaskCapture::Default && isThreadLocal(Capture.Variable))
      Found = Capture.Variable;
  for (const TaskAccess &Access : Site.Accesses)
    anyDescendant(Access.Base, [&](const clang::Stmt *S) {
      if (const auto *Name = dyn_cast<DeclRefExpr>(S);
          Name && isThreadLocal(Name->getDecl()))
        Found = Name->getDecl();
      return Found != nullptr;
    });
  if (Found)
    Diags.warnIgnored(Site.Source->where(), Site.syntax().Spec->Name,
                      "'" + Found->getName() +
                          "' is thread-local, so the creator runs the task");
  return Found != nullptr;
}

/// Only the choice of a device has a use for the value.
std::string costOf(const Directive &D, TaskUnit &Unit) {
  const Clause *Cost = D.find(ClauseKind::Cost);
  if (!Cost)
    return "";
  if (!Unit.Opts.offloads())
    return "(void)" + D.argumentOf(*Cost) + "; ";
  Unit.Editor.useTasks("acccc/device_tasks.h");
  return formatv("acccc_task_cost({0}, (double){1}); ", NewTask,
                 D.argumentOf(*Cost));
}

std::string opening(TaskInstances Instances, TaskUnit &Unit) {
  const Directive &D = Instances.front()->syntax();
  const bool Waits =
      D.Family == Sentinel::Omp || D.find(ClauseKind::Wait) ||
      std::ranges::any_of(Instances, &TaskSite::WaitsForChildren);
  std::string Traits = Waits ? "acccc_task_waits" : "0";
  if (llvm::any_of(Instances, [&](const TaskSite *Site) {
        return needsCreatorsThread(*Site, Unit.Diags);
      }))
    Traits += " | acccc_task_undeferred";
  if (const Clause *C = D.find(ClauseKind::If))
    Traits += " | (" + D.argumentOf(*C) + " ? 0 : acccc_task_undeferred)";
  if (const Clause *C = D.find(ClauseKind::Final))
    Traits += " | (" + D.argumentOf(*C) + " ? acccc_task_final : 0)";
  if (!Instances.front()->CopiesDependences)
    Traits += " | acccc_task_marked_copies";
  const Clause *Priority = D.find(ClauseKind::Priority);
  return formatv("acccc_task *{0} = acccc_task_open(&acccc_site, {1}, "
                 "(int){2}); {3}",
                 NewTask, Traits, Priority ? D.argumentOf(*Priority) : "0",
                 costOf(D, Unit));
}

class TaskPrinter {
public:
  TaskPrinter(TaskInstances Instances, TaskUnit &Unit, TaskExtras Extras)
      : Instances(Instances), First(*Instances.front()), Unit(Unit),
        Extras(std::move(Extras)), Parts(First.Accesses.size()) {}

  TaskText print() {
    std::string Before = "{ " + siteDeclaration(First, Unit);
    for (size_t Number = 0; Number < Parts.size(); ++Number)
      Before += addCopy(Number);
    if (First.Statement)
      addInlineVersions(Instances, Unit, Extras);
    if (!First.CopiesDependences || !First.Copies.empty())
      Unit.Editor.useTasks("acccc/device_tasks.h");
    Before += opening(Instances, Unit) + Extras.Setup;
    Before += forEachInstance(
        Instances, Unit, [&](const TaskSite &Site) { return accesses(Site); });
    Before += callback();
    const TaskText Outlined =
        outlinedText(NewTask, Instances, &TaskSite::Captures, Extras, Unit);
    return {formatv("{0}{1}{2}{{ {3}{{", Before, Outlined.Before, Copies.Before,
                    Extras.Prologue),
            formatv("} } {0}{1}acccc_task_submit({2}); {3}}", Copies.After,
                    Outlined.After, NewTask,
                    forEachInstance(Instances, Unit, [](const TaskSite &Site) {
                      return Site.InferredAfter;
                    }))};
  }

private:
  /// Gives a reduction its private copy, if it has one. The result declares
  /// what the task must know of its target.
  std::string addCopy(size_t Number) {
    const std::string Part = "acccc_part" + std::to_string(Number);
    if (llvm::any_of(Instances, [&](const TaskSite *Site) {
          return !Site->Accesses[Number].HasCopy;
        }))
      return "";
    const TaskText Common =
        reductionText(First, First.Accesses[Number], Part, Unit);
    Parts[Number] = Part;
    Extras.FirstPrivate.push_back(Part);
    Copies.Before += Common.Before;
    Copies.After.insert(0, Common.After);
    return "acccc_reduction_part " + Part + "; ";
  }

  std::string accesses(const TaskSite &Site) const {
    std::string Text;
    const auto Add = [&](const TaskAccess &Access, StringRef Part) {
      const std::string Call = accessCall(Site, Access, Part);
      Text += Access.IsRepeated ? Extras.Repeat(Site, &Access, Call) : Call;
    };
    for (const auto &[Access, Part] : llvm::zip(Site.Accesses, Parts))
      Add(Access, Part);
    for (const TaskAccess &Copy : Site.Copies)
      Add(Copy, "");
    return Text + (Extras.Repeat && !Site.InferredCalls.empty()
                       ? Extras.Repeat(Site, nullptr, Site.InferredCalls)
                       : Site.InferredCalls);
  }

  std::string callback() const {
    const Clause *C = First.syntax().find(ClauseKind::OnReady);
    if (!C)
      return "";
    const TaskText Outlined = outlinedText("acccc_ready", Instances,
                                           &TaskSite::ReadyCaptures, {}, Unit);
    return formatv("{{ acccc_task *acccc_ready = acccc_task_open(&acccc_site, "
                   "0, 0); {0}(void){1}; {2}acccc_task_on_ready({3}, "
                   "acccc_ready); } ",
                   Outlined.Before, First.syntax().argumentOf(*C),
                   Outlined.After, NewTask);
  }

  TaskInstances Instances;
  const TaskSite &First;
  TaskUnit &Unit;
  TaskExtras Extras;
  /// For each access, the name of its reduction's part; empty if it has none.
  std::vector<std::string> Parts;
  TaskText Copies;
};

} // namespace

TaskText taskText(TaskInstances Instances, TaskUnit &Unit,
                  const TaskExtras &Extras) {
  return TaskPrinter(Instances, Unit, Extras).print();
}

std::string siteDeclaration(const TaskSite &Site, const TaskUnit &Unit) {
  Unit.Editor.useTasks("acccc/task_code.h");
  const SourceSpan Where = spanOf(Unit.Context, Site.Source->Introducer);
  const StringRef Function = Site.Function && Site.Function->getIdentifier()
                                 ? Site.Function->getName()
                                 : "";
  return formatv("static const acccc_task_site acccc_site = {{{0}, {1}, {2}, "
                 "{3}}; ",
                 stringLiteral(Where.File),
                 Function.empty() ? "__func__" : stringLiteral(Function),
                 Where.Line, labelOf(Site.syntax()));
}

std::string
forEachInstance(TaskInstances Instances, TaskUnit &Unit,
                llvm::function_ref<std::string(const TaskSite &)> Print) {
  const auto Texts = llvm::map_to_vector(
      Instances, [&](const TaskSite *Site) { return Print(*Site); });
  if (llvm::all_equal(Texts))
    return Texts.front();
  std::map<std::uint64_t, std::string> ByHash;
  for (const auto &[Site, Text] : llvm::zip(Instances, Texts))
    if (ByHash.try_emplace(hashOf(Site->Function), Text).first->second != Text)
      Unit.Diags.error(Site->Source->where(),
                       "two instantiations with the same name need different "
                       "code here; give their arguments different names");
  std::string Choice;
  for (const auto &[Hash, Text] : ByHash)
    Choice += formatv("{0} {{ {1}} ", selectorOf(Hash), Text);
  return Choice;
}

void wrapBody(const TaskSite &Site, const TaskText &Text, TaskUnit &Unit) {
  Unit.Editor.surround(Site.Source->Introducer,
                       Unit.Editor.throughSemicolon(Site.End), Text.Before,
                       Text.After);
}

} // namespace acccc
