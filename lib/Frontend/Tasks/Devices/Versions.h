#ifndef ACCCC_FRONTEND_TASKS_DEVICES_VERSIONS_H
#define ACCCC_FRONTEND_TASKS_DEVICES_VERSIONS_H

#include "Frontend/Tasks/Unit.h"

namespace acccc {

/// Decides how each task may run on the targets of -ta, and what it copies.
/// Call it once the function tasks are found.
void chooseVersions(TaskUnit &Unit);

/// How a body runs on a device. Null stands for one in another file.
TaskVersion::Kind kindOnDevice(const clang::Stmt *Body,
                               const PragmaReader &Reader);

/// The function that a version of a function task calls, and its definition.
/// That is null if it is not in this file.
const clang::FunctionDecl &functionOf(const TaskVersion &Version,
                                      const TaskSite &Site);
const clang::FunctionDecl *definitionOf(const TaskVersion &Version,
                                        const TaskSite &Site);

/// The lines of -Minfo=task on a task's versions and copies; none for a task
/// that says nothing of either. WhyLocal may be empty.
Remarks describeVersions(const TaskSite &Site, const TaskUnit &Unit,
                         const std::string &WhyLocal);

} // namespace acccc

#endif
