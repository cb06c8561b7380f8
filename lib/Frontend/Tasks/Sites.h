#ifndef ACCCC_FRONTEND_TASKS_SITES_H
#define ACCCC_FRONTEND_TASKS_SITES_H

#include "Frontend/Tasks/Unit.h"

namespace acccc {

/// Fills Unit.Sites with the markers that stand where they may.
void findSites(TaskUnit &Unit);

/// The sites of each directive, a directive before those inside it.
std::vector<std::vector<const TaskSite *>> byDirective(const TaskUnit &Unit);

} // namespace acccc

#endif
