#ifndef ACCCC_RUNTIME_TASKS_DEVICES_COHERENCE_H
#define ACCCC_RUNTIME_TASKS_DEVICES_COHERENCE_H

#include "tasks/devices/Directory.h"
#include "tasks/devices/Engine.h"

namespace acccc::runtime::tasks {

/// Plans the transfers that a step needs, and changes the directory as if they
/// had happened. A step waits for those that were planned before it and that it
/// conflicts with, so nothing has to be asked of a device.
class Coherence {
public:
  Coherence(Engine &Devices, Steps &Flow) : Devices(Devices), Flow(Flow) {}

  Directory &directory() { return Known; }

  /// User will use these items in Target, which is null for the host.
  void stage(std::span<const Item> Items, Buffer *Target,
             const StepPointer &User, const acccc_task_site &For);
  /// Takes all patches out of it, and writes back those that are nowhere else.
  void vacate(Buffer &Old, const acccc_task_site &For);

private:
  class Batch;

  const Replica &bestSource(const Patch &P, const Buffer *Target) const;
  StepPointer fetch(Patch &P, Buffer *Target, const char *Name, Batch &Moves);

  Engine &Devices;
  Steps &Flow;
  Directory Known;
  /// The bytes that each place has yet to send.
  std::map<Place, std::size_t> Outgoing;
};

} // namespace acccc::runtime::tasks

#endif
