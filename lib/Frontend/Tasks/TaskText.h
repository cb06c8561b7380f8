#ifndef ACCCC_FRONTEND_TASKS_TASKTEXT_H
#define ACCCC_FRONTEND_TASKS_TASKTEXT_H

#include "Frontend/Literals.h"
#include "Frontend/Tasks/Unit.h"

namespace acccc {

/// With a statement between them, these two are one block that runs it as a
/// task. Each is one line.
struct TaskText {
  std::string Before;
  std::string After;

  bool operator==(const TaskText &) const = default;
};

/// What a loop's chunks or a function's calls need beyond their directive.
struct TaskExtras {
  /// More names to capture by value, and by address.
  std::vector<std::string> FirstPrivate;
  std::vector<std::string> Shared;
  /// Puts the Calls for an access that IsRepeated into a loop over the
  /// iterations of a chunk. Access is null for those that are inferred.
  std::function<std::string(const TaskSite &, const TaskAccess *Access,
                            const std::string &Calls)>
      Repeat;
  /// Statements for the creator, once the task is open, and for the start of
  /// the body.
  std::string Setup;
  std::string Prologue;
};

/// The text for all instantiations of a directive that makes tasks.
TaskText taskText(TaskInstances Instances, TaskUnit &Unit,
                  const TaskExtras &Extras = {});

/// Declares `acccc_site`, the `acccc_task_site` of Site.
std::string siteDeclaration(const TaskSite &Site, const TaskUnit &Unit);

/// Statements that do in each instantiation what Print gives for it.
std::string
forEachInstance(TaskInstances Instances, TaskUnit &Unit,
                llvm::function_ref<std::string(const TaskSite &)> Print);

/// Puts Text around the statement of a construct.
void wrapBody(const TaskSite &Site, const TaskText &Text, TaskUnit &Unit);

} // namespace acccc

#endif
