#ifndef ACCCC_RUNTIME_TASKS_DEVICES_OFFER_H
#define ACCCC_RUNTIME_TASKS_DEVICES_OFFER_H

#include "data/Intervals.h"
#include "devices/Device.h"

#include <acccc/device_tasks.h>

namespace acccc::runtime::tasks {

/// Bytes that must be where a task runs, or that are new there afterwards.
struct Item {
  Rows Bytes;
  bool Reads = true;
  bool Writes = true;
  /// Zero if it is not known.
  Address Base = 0;
  const char *Name = "";
  /// Regions keep it in the host's memory.
  bool IsHostResident = false;
};

/// One way to run a task, as acccc_task_add_version gave it.
struct Version {
  int Kind;
  const char *Name;
  const char *WhyLocal;
};

/// What a task says beyond its dependences.
struct Offer {
  std::vector<Item> Copies;
  std::vector<Version> Versions;
  double Cost = 0;
  /// That of the items to come.
  Address Base = 0;

  /// The version that runs, if that is on the host.
  int HostVersion = 0;
  /// If set, it is told how many seconds that took.
  std::function<void(double)> Report;
};

inline Site placeOf(const acccc_task_site &At) {
  return {At.file, At.function ? At.function : "", At.line};
}
inline const char *labelOf(const acccc_task_site &At) {
  return At.label ? At.label : "";
}

} // namespace acccc::runtime::tasks

#endif
