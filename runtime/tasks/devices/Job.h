#ifndef ACCCC_RUNTIME_TASKS_DEVICES_JOB_H
#define ACCCC_RUNTIME_TASKS_DEVICES_JOB_H

#include "tasks/Task.h"
#include "tasks/devices/Buffer.h"
#include "tasks/devices/Timings.h"

namespace acccc::runtime::tasks {

/// A task that may run on a device, from when it is ready until it has run.
struct Job {
  Task &Of;
  /// If set, a creator waits for the body and for its data.
  std::function<void()> Wake;

  /// The rest is the scheduler's.
  long Serial = 0;
  Timings *Times = nullptr;
  /// The devices that it does not fit on.
  std::set<Place> TooSmall;
  /// Once it is taken from a queue.
  int Version = 0;

  Offer &offer() const { return *Of.Offered; }
};

} // namespace acccc::runtime::tasks

#endif
