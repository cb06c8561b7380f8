#ifndef ACCCC_RUNTIME_TASKS_CLOSURE_H
#define ACCCC_RUNTIME_TASKS_CLOSURE_H

#include "tasks/Task.h"

namespace acccc::runtime::tasks {

/// The head of what Clang makes of a task's statement; libomp calls it
/// kmp_task_t. The copied captures follow.
struct Closure {
  using Routine = int (*)(int OpenMPThread, Closure *);

  void *Shared;
  Routine Body;
  /// Where outlining.h looks for acccc_closure_mark.
  std::int32_t Mark;
  Routine Destructors;
  void *Unused;
};

inline Closure &closureOf(Task &T) {
  return *static_cast<Closure *>(T.has(HasLargeClosure) ? T.LargeClosure
                                                        : T.Closure.data());
}

/// Frees the memory only; the captures must have been destroyed.
void freeLargeClosure(Task &T);

} // namespace acccc::runtime::tasks

#endif
