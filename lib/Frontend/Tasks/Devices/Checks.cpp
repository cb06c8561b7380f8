#include "Frontend/Tasks/Devices/Checks.h"

#include "Frontend/Lower/Syntax.h"
#include "Frontend/Tasks/Devices/Kinds.h"
#include "Frontend/Tasks/Devices/Origins.h"
#include "Frontend/Tasks/Devices/Pointers.h"
#include "Frontend/Tasks/Devices/Versions.h"
#include "Frontend/Tasks/Items.h"
#include "Frontend/Tasks/Kernels/Keywords.h"
#include "Frontend/Tasks/Uses.h"

using namespace clang;

namespace acccc {
namespace {

using Node = const clang::Stmt *;

void refuseNesting(Node Body, TaskUnit &Unit) {
  anyDescendant(Body, [&](Node S) {
    const std::optional<Marker> M = Unit.Reader.taskMarkerOf(S);
    const auto *Call = dyn_cast<CallExpr>(S);
    const FunctionDecl *Callee = Call ? Call->getDirectCallee() : nullptr;
    if (M && M->syntax().is(part::MakesTasks | part::Group | part::TaskWait |
                            part::Release | part::Register))
      Unit.Diags.error(M->Source->where(),
                       "directive '" + M->syntax().Spec->Name +
                           "' is not allowed in a task for a device");
    else if (Callee && Unit.Reader.isTask(*Callee) && !isLaunch(*Call))
      Unit.Diags.error(Call->getExprLoc(),
                       "a task for a device cannot create the task '" +
                           Callee->getNameAsString() + "'");
    return false;
  });
}

void refuseUnsupported(const TaskSite &Site, TaskUnit &Unit) {
  const auto *Method = dyn_cast_or_null<CXXMethodDecl>(Site.Function);
  if (!Site.Statement && Method && Method->isVirtual())
    Unit.Diags.error(Site.Source->where(),
                     "a virtual function cannot be a task for a device; let it "
                     "call one");
  if (!Site.has(TaskVersion::ByHostCode))
    return;
  if (const Clause *Auto = Site.syntax().find(ClauseKind::Auto))
    Unit.Diags.error(Site.Source->Places[Auto->Tokens.Begin],
                     "'auto' cannot tell what host code gives to a device; "
                     "write the clauses");
  for (const CountedLoop &Loop : Site.Nest.Loops)
    if (!Loop.Bound || !Loop.Counter->getType()->isIntegerType())
      Unit.Diags.error(Loop.Header.getBegin(),
                       "a loop of host code for a device must count with an "
                       "integer");
}

/// Warns of the loads and stores that host code makes in a device's memory.
class DereferenceFinder {
public:
  DereferenceFinder(const TaskSite &Site, TaskUnit &Unit)
      : Site(Site), Unit(Unit), Items(copiedItems(Site)) {}

  void walk(Node S) {
    if (!S || isa<UnaryExprOrTypeTraitExpr>(S) || Unit.Reader.markerOf(S))
      return;
    const auto *Cast = dyn_cast<ImplicitCastExpr>(S);
    if (Cast && Cast->getCastKind() == CK_LValueToRValue)
      check(Cast->getSubExpr());
    else if (const clang::Expr *Target = syntax::targetOf(S))
      check(Target);
    for (const Node Child : S->children())
      walk(Child);
  }

private:
  /// The clauses of a function name the parameters of another declaration.
  bool leadsTo(const Origin &Used, const TaskAccess &Item) const {
    const Origin From = originOfItem(Site, Item);
    const auto ParameterOf = [](const Origin &Each) {
      return Each.Start
                 ? dyn_cast_or_null<ParmVarDecl>(declarationNamedBy(Each.Start))
                 : nullptr;
    };
    const ParmVarDecl *Named = ParameterOf(From);
    const ParmVarDecl *Mentioned = ParameterOf(Used);
    if (Site.Statement || !Named || !Mentioned)
      return From.isSameAs(Used, Unit.Context);
    return From.IsPointer == Used.IsPointer &&
           Named->getFunctionScopeIndex() == Mentioned->getFunctionScopeIndex();
  }

  void check(const clang::Expr *Object) {
    const Origin Used = originOfObject(Object);
    const auto Found = llvm::find_if(
        Items, [&](const TaskAccess *Item) { return leadsTo(Used, *Item); });
    if (Found == Items.end())
      return;
    Unit.Diags.warn(
        {.Kind = RemarkKind::DeviceDataOnHost,
         .Where = {.Handle = Object->getBeginLoc().getRawEncoding()},
         .Arguments = {syntax::textOf(Object, Unit.Context), (*Found)->Text}});
    Items.erase(Found);
  }

  const TaskSite &Site;
  TaskUnit &Unit;
  /// Those that have no warning yet.
  std::vector<const TaskAccess *> Items;
};

} // namespace

Remarks checkDeviceTask(const TaskSite &Site, const FunctionDecl *Declared,
                        TaskUnit &Unit) {
  const Node Body = Declared ? Site.Function->getBody() : Site.Body;
  if (namesDevice(Site.syntax(), "cuda"))
    refuseNesting(Body, Unit);
  if (Site.mayRunOnDevice())
    refuseUnsupported(Site, Unit);
  if (!Site.has(TaskVersion::ByHostCode))
    return describeVersions(Site, Unit, "");
  const PointerPlan Plan = Declared
                               ? planArgumentPointers(Site, *Declared, {}, Unit)
                               : planCapturedPointers(Site, Unit);
  if (Plan.Lost)
    Unit.Diags.error(Site.Source->Places[Plan.Lost->Syntax->Tokens.Begin],
                     Plan.Complaint);
  for (const TaskVersion &Version : Site.Versions)
    if (Version.Is == TaskVersion::ByHostCode &&
        !(Declared && isKernel(functionOf(Version, Site))))
      DereferenceFinder(Site, Unit)
          .walk(Declared ? functionOf(Version, Site).getBody() : Body);
  return describeVersions(Site, Unit, Plan.WhyLocal);
}

} // namespace acccc
