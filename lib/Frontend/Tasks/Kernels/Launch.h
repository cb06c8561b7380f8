#ifndef ACCCC_FRONTEND_TASKS_KERNELS_LAUNCH_H
#define ACCCC_FRONTEND_TASKS_KERNELS_LAUNCH_H

#include "Frontend/Tasks/Kernels/Keywords.h"
#include "Frontend/Tasks/Unit.h"

namespace acccc {

/// Checks that `ndrange`, `grid` and `shmem` are well formed, and that a task
/// has them if and only if it is a kernel. They may show that its function is
/// one, so this comes before isKernel().
void checkLaunch(const TaskSite &Site, TaskUnit &Unit);

/// To the host, a kernel is a function that launches it with a configuration
/// pushed before. So a task calls it like any other, between Before and After.
struct KernelLaunch {
  /// For the creator, with the kernel's parameters in scope. It declares a
  /// plain struct with the sizes, of which the task needs a copy.
  std::string Setup;
  std::string Before;
  /// Goes between the callee and its arguments. Only a `.cu` file has one.
  std::string Configuration;
  std::string After;
};

/// Variable names that struct. The texts need `acccc_site`.
KernelLaunch launchText(const TaskSite &Site, const std::string &Variable,
                        TaskUnit &Unit);

} // namespace acccc

#endif
