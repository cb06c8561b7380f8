#include "Frontend/Tasks/Devices/Versions.h"

#include "Frontend/Tasks/Devices/Implementations.h"
#include "Frontend/Tasks/Devices/Kinds.h"
#include "Frontend/Tasks/Devices/Origins.h"
#include "Frontend/Tasks/Kernels/Launch.h"

#include "clang/AST/DeclCXX.h"
#include "llvm/ADT/StringExtras.h"

using namespace clang;

namespace acccc {
namespace {

using enum TaskVersion::Kind;

const Directive &directiveOf(const TaskVersion &Version, const TaskSite &Site) {
  return Version.Implementation ? Version.Implementation->Source->Syntax
                                : Site.syntax();
}

const clang::Stmt *bodyOf(const TaskVersion &Version, const TaskSite &Site) {
  if (Site.Statement)
    return Site.Body;
  const FunctionDecl &F = functionOf(Version, Site);
  return isKernel(F) ? nullptr : F.getBody();
}

bool isLaunched(const Directive &D) {
  return D.find(ClauseKind::NdRange) || D.find(ClauseKind::Grid);
}

void addVersions(TaskSite &Site, const FunctionTask *Implementation,
                 const PragmaReader &Reader) {
  TaskVersion Version{.Is = OnHost, .Implementation = Implementation};
  const Directive &D = directiveOf(Version, Site);
  if (namesDevice(D, "smp"))
    Site.Versions.push_back(Version);
  if (!namesDevice(D, "cuda"))
    return;
  Version.Is =
      isLaunched(D) ? ByHostCode : kindOnDevice(bodyOf(Version, Site), Reader);
  Site.Versions.push_back(Version);
}

/// The one version that runs where there is no device; null if none can.
const TaskVersion *versionForCores(const TaskSite &Site) {
  for (const TaskVersion::Kind Kind : {OnHost, ByRegions, AsDefined})
    for (const TaskVersion &Version : Site.Versions)
      if (Version.Is == Kind)
        return &Version;
  return nullptr;
}

void keepOneVersion(TaskSite &Site, bool IsCreated, TaskUnit &Unit) {
  const TaskVersion *Kept = versionForCores(Site);
  for (const TaskVersion &Version : Site.Versions)
    if (&Version != Kept && (!Kept || Version.Is != OnHost ||
                             Version.Implementation != Kept->Implementation))
      Site.Dropped.push_back(Version);
  if (Kept)
    Site.Versions = {{.Is = OnHost, .Implementation = Kept->Implementation}};
  else
    Site.Versions.clear();
  if (!Kept && IsCreated)
    Unit.Diags.error(Site.Source->where(),
                     "this task needs a device, and '-ta' names none; use "
                     "'-ta=nvidia' or '-ta=sim', or give it a version for "
                     "'device(smp)'");
}

void choose(TaskSite &Site, ArrayRef<const FunctionTask *> Implementations,
            bool IsCreated, TaskUnit &Unit) {
  addVersions(Site, nullptr, Unit.Reader);
  Site.CopiesDependences = copiesDependences(Site.syntax());
  for (const FunctionTask *Each : Implementations) {
    addVersions(Site, Each, Unit.Reader);
    const Directive &D = Each->Source->Syntax;
    Site.CopiesDependences |=
        copiesDependences(D) && llvm::any_of(D.Clauses, [](const Clause &C) {
          return ordersTasks(C.Spec->Kind);
        });
  }
  if (!Unit.Opts.offloads() || !Site.mayRunOnDevice())
    keepOneVersion(Site, IsCreated, Unit);
  // On a device, reductions take turns on the data itself.
  if (Site.mayRunOnDevice())
    for (TaskAccess &Access : Site.Accesses)
      Access.HasCopy = false;
}

std::string nameOf(const TaskVersion &Version, const TaskSite &Site) {
  constexpr std::array Manners = {"on the host", "on a device, by regions",
                                  "on a device, by host code",
                                  "on a device, as its own file defines it"};
  const std::string Manner = isLaunched(directiveOf(Version, Site))
                                 ? "on a device, as a kernel"
                                 : Manners[Version.Is];
  return Site.Statement
             ? Manner
             : functionOf(Version, Site).getNameAsString() + " " + Manner;
}

std::string copiesOf(const TaskSite &Site) {
  std::vector<std::string> Clauses;
  for (const TaskAccess *Item : copiedItems(Site)) {
    using enum ClauseKind;
    const char *Word = "copy_inout(";
    if (Item->kind() == In || Item->kind() == TaskCopyIn)
      Word = "copy_in(";
    else if (Item->kind() == Out || Item->kind() == TaskCopyOut)
      Word = "copy_out(";
    Clauses.push_back(Word + Item->Text + ")");
  }
  if (Site.CopiesDependences && Site.syntax().find(ClauseKind::Auto))
    Clauses.emplace_back("the inferred accesses");
  return Clauses.empty() ? "none" : llvm::join(Clauses, " ");
}

} // namespace

void chooseVersions(TaskUnit &Unit) {
  findImplementations(Unit);
  llvm::DenseSet<const TaskSite *> Called;
  for (const std::vector<TaskCall> &Group : Unit.Functions.Calls)
    for (const TaskCall &Call : Group)
      Called.insert(Call.Site);
  for (TaskSite &Site : Unit.Sites)
    if (Site.syntax().is(part::MakesTasks)) {
      checkLaunch(Site, Unit);
      choose(Site, {}, /*IsCreated=*/true, Unit);
    }
  for (FunctionTask &Task : Unit.Functions.Tasks)
    for (TaskSite &Site : Task.Sites) {
      checkLaunch(Site, Unit);
      choose(Site, Task.Implementations, Called.contains(&Site), Unit);
    }
}

TaskVersion::Kind kindOnDevice(const clang::Stmt *Body,
                               const PragmaReader &Reader) {
  if (!Body)
    return AsDefined;
  return kindOfBody(Body, Reader) == BodyKind::HostCode ? ByHostCode
                                                        : ByRegions;
}

const FunctionDecl &functionOf(const TaskVersion &Version,
                               const TaskSite &Site) {
  return *(Version.Implementation ? Version.Implementation->Declared
                                  : Site.Function);
}

const FunctionDecl *definitionOf(const TaskVersion &Version,
                                 const TaskSite &Site) {
  const FunctionDecl *Definition = nullptr;
  return functionOf(Version, Site).hasBody(Definition) ? Definition : nullptr;
}

Remarks describeVersions(const TaskSite &Site, const TaskUnit &Unit,
                         const std::string &WhyLocal) {
  Remarks Said;
  const auto Say = [&](const std::string &Text) {
    Said.push_back({.Kind = RemarkKind::TaskNote, .Arguments = {Text}});
  };
  if (Site.mayRunOnDevice() || !Site.Dropped.empty() ||
      namesDevice(Site.syntax(), "cuda"))
    for (const TaskVersion &Version : Site.Versions)
      Say("Version: " + nameOf(Version, Site));
  for (const TaskVersion &Version : Site.Dropped)
    Say("Dropped, since there is no device to run on: " +
        nameOf(Version, Site));
  const TaskVersion Own;
  if (const clang::Stmt *Body = bodyOf(Own, Site);
      Body && namesDevice(Site.syntax(), "cuda") &&
      kindOfBody(Body, Unit.Reader) == BodyKind::OneRegion)
    Say("Its whole body is one region");
  if (Site.mayRunOnDevice() || !Site.CopiesDependences || !Site.Copies.empty())
    Say("Copies: " + copiesOf(Site));
  if (!WhyLocal.empty())
    Say("Its host code needs a device of this process: " + WhyLocal);
  return Said;
}

} // namespace acccc
