#include "Frontend/Tasks/Check/Check.h"

#include "Frontend/Tasks/Check/Inference.h"
#include "Frontend/Tasks/Check/LostWrites.h"
#include "Frontend/Tasks/Check/Warnings.h"
#include "Frontend/Tasks/Devices/Checks.h"

#include "llvm/ADT/StringExtras.h"

namespace acccc {
namespace {

std::string accessesOf(const TaskSite &Site) {
  std::vector<std::string> Clauses;
  for (const Clause &C : Site.syntax().Clauses)
    if (ordersTasks(C.Spec->Kind))
      Clauses.push_back(Site.syntax().textOf(C.Tokens));
  return llvm::join(Clauses, " ");
}

std::string capturesOf(const TaskSite &Site) {
  std::map<std::string, std::vector<std::string>> ByClause;
  constexpr std::array Words = {"shared", "firstprivate", "private"};
  for (const TaskCapture &Capture : Site.Captures)
    if (Capture.Variable->getIdentifier())
      ByClause[Words[Capture.Is]].push_back(
          Capture.Variable->getNameAsString());
  std::vector<std::string> Clauses;
  Clauses.reserve(ByClause.size());
  for (const auto &[Word, Names] : ByClause)
    Clauses.push_back(Word + "(" + llvm::join(Names, ", ") + ")");
  return llvm::join(Clauses, " ");
}

Remark describe(const TaskSite &Site, const SourceSpan &Where,
                const Remarks &Details) {
  const Directive &Syntax = Site.syntax();
  std::string Title = Syntax.Spec->Name.str();
  if (const Clause *Label = Syntax.find(ClauseKind::Label))
    Title +=
        " " + Syntax.textOf({Label->Tokens.Begin + 2, Label->Tokens.End - 1});
  Remark Said{
      .Kind = RemarkKind::TaskGenerated, .Where = Where, .Arguments = {Title}};
  const auto Add = [&](RemarkKind Kind, const std::string &List) {
    Said.Children.push_back(
        {.Kind = Kind, .Arguments = {List.empty() ? "none" : List}});
  };
  if (!isAuto(Site) || !Site.Accesses.empty())
    Add(RemarkKind::TaskAccesses, accessesOf(Site));
  for (const TaskAccess &Item : Site.Accesses)
    if (Item.kind() == ClauseKind::Reduction && !Item.isWeak() && !Item.HasCopy)
      Add(RemarkKind::TaskNote,
          "The reduction on " + Item.Text +
              " has no private copy: its tasks take turns");
  llvm::append_range(Said.Children, Details);
  Add(RemarkKind::TaskCaptures, capturesOf(Site));
  return Said;
}

} // namespace

void checkTasks(TaskUnit &Unit) {
  TaskBodies Bodies(Unit);
  for (TaskSite &Site : llvm::make_pointee_range(Bodies.Sites)) {
    Remarks Details = isAuto(Site) ? inferAccesses(Site, Bodies) : Remarks();
    llvm::append_range(
        Details, checkDeviceTask(Site, Bodies.Declared.lookup(&Site), Unit));
    if (Unit.Opts.wants(RemarkGroup::Task))
      Unit.Feedback[Site.Function].push_back(
          describe(Site, Bodies.placeOf(Site), Details));
  }
  warnOfClauses(Bodies);
  warnOfLostWrites(Bodies);
}

} // namespace acccc
