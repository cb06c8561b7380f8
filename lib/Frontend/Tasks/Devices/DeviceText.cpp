#include "Frontend/Tasks/Devices/DeviceText.h"

#include "Frontend/Tasks/AccessCalls.h"
#include "Frontend/Tasks/Devices/Definitions.h"
#include "Frontend/Tasks/Devices/Versions.h"

#include "clang/AST/Decl.h"
#include "llvm/Support/FormatVariadic.h"

using llvm::formatv;

namespace acccc {
namespace {

using enum TaskVersion::Kind;

std::string literalOrNull(const std::string &Text) {
  return Text.empty() ? "0" : stringLiteral(Text);
}

std::string versionCall(const TaskVersion &Version, const TaskSite &Site,
                        const PointerPlan &Plan, TaskUnit &Unit) {
  constexpr std::array Kinds = {"acccc_on_host", "acccc_by_regions",
                                "acccc_by_host_code"};
  std::string Check;
  std::string Kind;
  if (Version.Is == AsDefined) {
    const std::string ByRegions =
        isDefinedByRegions(functionOf(Version, Site), Unit);
    Kind = ByRegions + " ? acccc_by_regions : acccc_by_host_code";
    if (Plan.Lost)
      Check = formatv("if (!{0}) acccc_task_error(&acccc_site, {1}); ",
                      ByRegions, stringLiteral(Plan.Complaint));
  } else {
    Kind = Kinds[Version.Is];
  }
  return formatv(
      "{0}acccc_task_add_version({1}, {2}, {3}, {4}); ", Check, NewTask, Kind,
      literalOrNull(
          Site.Statement ? "" : functionOf(Version, Site).getNameAsString()),
      literalOrNull(Version.Is >= ByHostCode ? Plan.WhyLocal : ""));
}

std::string versionCalls(const TaskSite &Site, const PointerPlan &Plan,
                         TaskUnit &Unit) {
  Unit.Editor.useTasks("acccc/device_code.h");
  std::string Text;
  for (const TaskVersion &Version : Site.Versions)
    Text += versionCall(Version, Site, Plan, Unit);
  return Text;
}

void addCarried(const PointerPlan &Plan, TaskExtras &Extras) {
  llvm::append_range(Extras.FirstPrivate, Plan.Carried);
  Extras.Setup += Plan.Outside;
  Extras.Prologue += Plan.Inside;
}

} // namespace

void addInlineVersions(TaskInstances Instances, TaskUnit &Unit,
                       TaskExtras &Extras) {
  if (!Instances.front()->mayRunOnDevice())
    return;
  llvm::MapVector<const TaskSite *, PointerPlan> Plans;
  for (const TaskSite *Site : Instances)
    if (Site->has(ByHostCode))
      Plans[Site] = planCapturedPointers(*Site, Unit);
  Extras.Setup += forEachInstance(Instances, Unit, [&](const TaskSite &Site) {
    return versionCalls(Site, Plans.lookup(&Site), Unit);
  });
  if (Plans.empty())
    return;
  Extras.Prologue +=
      forEachInstance(Instances, Unit, [&](const TaskSite &Site) {
        return Plans.lookup(&Site).Translations;
      });
  // Declarations and the body's text serve all instantiations.
  const PointerPlan &Common = Plans.front().second;
  for (const PointerPlan &Plan : Plans.values())
    if (Plan.Inside != Common.Inside ||
        Plan.Replacements != Common.Replacements)
      Unit.Diags.error(Instances.front()->Source->where(),
                       "the instantiations of this host code reach their data "
                       "in different ways; give it local pointers to the data");
  addCarried(Common, Extras);
  for (const auto &[Tokens, Text] : Common.Replacements)
    Unit.Editor.replace(Tokens, Text);
}

void addFunctionVersions(const TaskSite &Site, const PointerPlan &Plan,
                         TaskUnit &Unit, TaskExtras &Extras) {
  Extras.Setup += versionCalls(Site, Plan, Unit);
  Extras.Prologue += Plan.Translations;
  addCarried(Plan, Extras);
}

void announceDeviceTasks(TaskUnit &Unit) {
  const auto MayUseDevice = [](const TaskSite &Site) {
    return Site.mayRunOnDevice();
  };
  if (llvm::none_of(Unit.Sites, MayUseDevice) &&
      llvm::none_of(Unit.Functions.Tasks, [&](const FunctionTask &Task) {
        return !Task.Wrappers.empty() && llvm::any_of(Task.Sites, MayUseDevice);
      }))
    return;
  Unit.Prelude += formatv("ACCCC_EXPECT_DEVICE_TASKS({0} | {1} | {2})\n",
                          Unit.Opts.Cuda ? "acccc_for_nvidia" : "0",
                          Unit.Opts.Sim ? "acccc_for_sim" : "0",
                          Unit.Opts.HasHostCode ? "acccc_for_host" : "0");
}

} // namespace acccc
