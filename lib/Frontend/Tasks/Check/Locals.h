#ifndef ACCCC_FRONTEND_TASKS_CHECK_LOCALS_H
#define ACCCC_FRONTEND_TASKS_CHECK_LOCALS_H

#include "Frontend/Tasks/Check/Bodies.h"

namespace acccc {

/// What the creator of an `auto` task has to do about its own variables.
struct LocalSharing {
  /// It copies these, and first waits for the tasks that write them.
  std::vector<std::string> Awaited;
  /// It shares these, and so must not go on to use them or to end their lives.
  std::vector<std::string> Exposed;
};

/// For the local variables that no clause names, chooses between copying and
/// sharing, so that an inline task computes what the plain statement does.
LocalSharing shareForInference(TaskSite &Site, TaskBodies &Bodies);

} // namespace acccc

#endif
