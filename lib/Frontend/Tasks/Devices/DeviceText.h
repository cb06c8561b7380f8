#ifndef ACCCC_FRONTEND_TASKS_DEVICES_DEVICETEXT_H
#define ACCCC_FRONTEND_TASKS_DEVICES_DEVICETEXT_H

#include "Frontend/Tasks/Devices/Pointers.h"
#include "Frontend/Tasks/TaskText.h"

namespace acccc {

/// Adds to Extras what an inline task needs to run on a device, if it may, and
/// makes the changes to its body.
void addInlineVersions(TaskInstances Instances, TaskUnit &Unit,
                       TaskExtras &Extras);

/// Likewise for the wrapper of a function task.
void addFunctionVersions(const TaskSite &Site, const PointerPlan &Plan,
                         TaskUnit &Unit, TaskExtras &Extras);

/// Has the program tell the runtime, before `main`, of this file's device
/// tasks.
void announceDeviceTasks(TaskUnit &Unit);

} // namespace acccc

#endif
