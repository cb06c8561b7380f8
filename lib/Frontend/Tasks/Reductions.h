#ifndef ACCCC_FRONTEND_TASKS_REDUCTIONS_H
#define ACCCC_FRONTEND_TASKS_REDUCTIONS_H

#include "Frontend/Tasks/TaskText.h"
#include "Frontend/Tasks/Uses.h"

namespace acccc {

/// Checks the reductions of Site, and sets HasCopy where a declaration of the
/// root's name can lead all of the body's Uses to a private copy.
void planReductions(TaskSite &Site, const OuterUses &Uses, TaskUnit &Unit);

/// Withdraws the copies that the instantiations of a directive disagree on, and
/// makes `weakinout` of a weak reduction whose children may have none.
void settleReductions(TaskUnit &Unit);

/// The same in every file, for one operator.
unsigned operatorNumber(const TaskAccess &Reduction);

/// The address that the root stands for: its own, or a pointer's value.
std::string originOf(const TaskAccess &Reduction);

/// Goes around the body, inside the task. It makes the copy that Part
/// describes, and combines that with the target.
TaskText reductionText(const TaskSite &Site, const TaskAccess &Reduction,
                       const std::string &Part, const TaskUnit &Unit);

} // namespace acccc

#endif
