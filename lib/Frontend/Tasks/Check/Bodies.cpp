#include "Frontend/Tasks/Check/Bodies.h"

namespace acccc {

TaskBodies::TaskBodies(TaskUnit &Unit)
    : Unit(Unit), Facts(Unit.Context, Unit.Index) {
  for (TaskSite &Site : Unit.Sites) {
    Directory.ByMarker[Site.Statement] = &Site;
    if (makesTasks(Site))
      Sites.push_back(&Site);
  }
}

std::optional<TaskSource> TaskBodies::sourceOf(const TaskSite &Site) const {
  if (!Site.Function)
    return std::nullopt;
  if (!Site.Body) {
    const clang::FunctionDecl *Definition = syntax::definitionOf(Site.Function);
    if (!Definition ||
        Definition->getNumParams() != Site.Function->getNumParams())
      return std::nullopt;
    return TaskSource{&Site, Definition, Definition->getBody()};
  }
  return TaskSource{&Site, Site.Function, Site.Body};
}

} // namespace acccc
