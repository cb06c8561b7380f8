#ifndef ACCCC_RUNTIME_TASKS_EXCLUSION_H
#define ACCCC_RUNTIME_TASKS_EXCLUSION_H

#include "tasks/Task.h"

#include <list>
#include <map>

namespace acccc::runtime::tasks {

/// Keeps commutative siblings apart. A task takes all its bytes or none, so no
/// two wait for each other. Any thread may call it.
class Exclusion {
public:
  /// If it gives false, a later call of leave admits the task.
  bool enter(Task &Ready);
  /// Gives the tasks that now hold their bytes.
  std::vector<Task *> leave(Task &Done);

private:
  struct Claim {
    std::uintptr_t High;
    std::list<Task *> Waiting;
  };

  Claim *claimOver(std::uintptr_t Low, std::uintptr_t High);
  bool admit(Task &Ready);

  SpinLock Lock;
  /// By their first byte.
  std::map<std::uintptr_t, Claim> Claims;
};

} // namespace acccc::runtime::tasks

#endif
