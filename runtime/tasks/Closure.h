#ifndef ACCCC_RUNTIME_TASKS_CLOSURE_H
#define ACCCC_RUNTIME_TASKS_CLOSURE_H

#include "devices/HostCall.h"
#include "tasks/Task.h"

namespace acccc::runtime::tasks {

inline Closure &closureOf(Task &T) {
  return *static_cast<Closure *>(T.has(HasLargeClosure) ? T.LargeClosure
                                                        : T.Closure.data());
}

/// Frees the memory only; the captures must have been destroyed.
void freeLargeClosure(Task &T);

} // namespace acccc::runtime::tasks

#endif
