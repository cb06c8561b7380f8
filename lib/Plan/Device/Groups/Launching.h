#ifndef ACCCC_PLAN_DEVICE_GROUPS_LAUNCHING_H
#define ACCCC_PLAN_DEVICE_GROUPS_LAUNCHING_H

#include "Plan/Device/Groups/Group.h"
#include "Plan/Device/Offloading.h"

namespace acccc {

struct GroupLaunch {
  /// Host code that checks the group's guard and runs its kernel. It leaves to
  /// the description's Fail, having changed nothing, if it cannot.
  Block Code;
  /// It may do so where a plain kernel for each nest could run.
  bool IsChoosy = false;
};

/// Makes G's kernel, and tells the user. Gives nothing, and tells nothing, if
/// the nests need more than such a kernel offers. Judge gives the verdicts.
std::optional<GroupLaunch> launchGroup(Group &G, Offloading &O,
                                       llvm::function_ref<void()> Judge);

} // namespace acccc

#endif
