#ifndef ACCCC_RUNTIME_TASKS_PLACEMENT_H
#define ACCCC_RUNTIME_TASKS_PLACEMENT_H

#include <sched.h>
#include <vector>

namespace acccc::runtime::tasks {

/// Which processor each thread of the pool runs on. Neighbouring slots share a
/// cache where they can.
class Placement {
public:
  /// Slot 0 is the program's own thread, now on the processor Taken. It is
  /// never bound, since the threads and processes that it starts would inherit
  /// that.
  Placement(int Threads, int Taken);

  /// Binds the calling thread.
  void bind(int Slot) const;

private:
  /// Empty if the system is to place the threads.
  std::vector<cpu_set_t> Places;
};

} // namespace acccc::runtime::tasks

#endif
