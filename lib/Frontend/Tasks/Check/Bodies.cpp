#include "Frontend/Tasks/Check/Bodies.h"

namespace acccc {

TaskBodies::TaskBodies(TaskUnit &Unit)
    : Unit(Unit), Facts(Unit.Context, Unit.Index) {
  for (TaskSite &Site : Unit.Sites) {
    Directory.ByMarker[Site.Statement] = &Site;
    if (makesTasks(Site))
      Sites.push_back(&Site);
  }
  for (FunctionTask &Task : Unit.Functions.Tasks)
    for (TaskSite &Site : Task.Sites) {
      Sites.push_back(&Site);
      Declared[&Site] = Task.Declared;
    }
  for (const std::vector<TaskCall> &Group : Unit.Functions.Calls)
    for (const TaskCall &Each : Group)
      if (Each.Task && Each.Site)
        Directory.ByCall[Each.Call] = Each.Site;
}

std::optional<TaskSource> TaskBodies::sourceOf(const TaskSite &Site) const {
  if (!Site.Function)
    return std::nullopt;
  if (!Site.Body) {
    const clang::FunctionDecl *Definition = syntax::definitionOf(Site.Function);
    // A call of a virtual function may run another body.
    const auto *Method = llvm::dyn_cast<clang::CXXMethodDecl>(Site.Function);
    if (!Definition || (Method && Method->isVirtual() && isAuto(Site)) ||
        Definition->getNumParams() != Site.Function->getNumParams())
      return std::nullopt;
    return TaskSource{&Site, Definition, Definition->getBody()};
  }
  return TaskSource{&Site, Site.Function, Site.Body};
}

} // namespace acccc
