#ifndef ACCCC_FRONTEND_TASKS_DEVICES_CHECKS_H
#define ACCCC_FRONTEND_TASKS_DEVICES_CHECKS_H

#include "Frontend/Tasks/Unit.h"

namespace acccc {

/// Reports what a device cannot do for this task, whose captures are final.
/// Declared is null for an inline task. Gives its lines for -Minfo=task.
Remarks checkDeviceTask(const TaskSite &Site,
                        const clang::FunctionDecl *Declared, TaskUnit &Unit);

} // namespace acccc

#endif
