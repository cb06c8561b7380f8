#ifndef ACCCC_FRONTEND_TASKS_CHECK_BODIES_H
#define ACCCC_FRONTEND_TASKS_CHECK_BODIES_H

#include "Frontend/Lower/Task.h"
#include "Frontend/Tasks/Unit.h"

namespace acccc {

/// What the steps that look into the bodies of tasks share.
struct TaskBodies {
  explicit TaskBodies(TaskUnit &Unit);

  /// Nothing if the body is not in this file. That of a loop directive is one
  /// iteration.
  std::optional<TaskSource> sourceOf(const TaskSite &Site) const;
  LoweredTask lower(const TaskSource &Source) {
    return lowerTask(Source, Directory, Facts, Unit.Opts);
  }
  SourceSpan placeOf(const TaskSite &Site) const {
    return spanOf(Unit.Context, Site.Source->where());
  }

  TaskUnit &Unit;
  /// Those that make tasks, inline or by a call.
  std::vector<TaskSite *> Sites;
  /// For a function task, the declaration that has the directive.
  llvm::DenseMap<const TaskSite *, const clang::FunctionDecl *> Declared;
  TaskDirectory Directory;
  lowering::SourceFacts Facts;
};

inline bool makesTasks(const TaskSite &Site) {
  return Site.syntax().is(part::MakesTasks);
}
inline bool isAuto(const TaskSite &Site) {
  return Site.syntax().find(ClauseKind::Auto) != nullptr;
}

} // namespace acccc

#endif
