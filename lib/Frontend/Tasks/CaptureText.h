#ifndef ACCCC_FRONTEND_TASKS_CAPTURETEXT_H
#define ACCCC_FRONTEND_TASKS_CAPTURETEXT_H

#include "Frontend/Tasks/TaskText.h"

namespace acccc {

using CaptureList = std::vector<TaskCapture> TaskSite::*;

/// Makes the statement between the two texts the body of Task, an
/// `acccc_task *`, with these captures of each instance and those of Extras.
TaskText outlinedText(llvm::StringRef Task, TaskInstances Instances,
                      CaptureList Captures, const TaskExtras &Extras,
                      TaskUnit &Unit);

/// A block from which no exception escapes. It needs siteDeclaration() in
/// scope.
TaskText exceptionGuard(const TaskSite &Site, clang::ASTContext &Context);

/// Whether V is a member of a pack of parameters or captures.
bool isPack(const clang::ValueDecl *V, const TaskUnit &Unit);

} // namespace acccc

#endif
