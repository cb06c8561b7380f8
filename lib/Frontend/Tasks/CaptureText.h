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

} // namespace acccc

#endif
