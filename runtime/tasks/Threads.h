#ifndef ACCCC_RUNTIME_TASKS_THREADS_H
#define ACCCC_RUNTIME_TASKS_THREADS_H

#include <functional>

namespace acccc::runtime::tasks {

/// It has the stack of a task, and is never joined.
void startThread(std::function<void()> Body);
/// The same for a thread that mostly sleeps, and may use any of the cores.
void startHelperThread(std::function<void()> Body);

} // namespace acccc::runtime::tasks

#endif
