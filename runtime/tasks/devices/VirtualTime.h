#ifndef ACCCC_RUNTIME_TASKS_DEVICES_VIRTUALTIME_H
#define ACCCC_RUNTIME_TASKS_DEVICES_VIRTUALTIME_H

#include "tasks/devices/Buffer.h"
#include "tasks/devices/Options.h"
#include "tasks/devices/Step.h"

namespace acccc::runtime::tasks {

/// When work would end on the machine of a model. Each place has one link to a
/// switch, which carries one transfer out and one in at a time. Each device
/// runs one body at a time, and the host one on each core.
class VirtualTime {
public:
  VirtualTime(const Model &Machine, std::size_t Devices, int Cores)
      : Machine(Machine), DeviceFree(Devices), CoreFree(Cores) {}

  double now() const { return Now; }

  /// Each books some work that starts as soon as it can.
  void move(Place From, Place To, std::size_t Bytes, const StepPointer &S);
  void run(Place On, double Seconds, const StepPointer &S);

  bool isIdle() const { return Ends.empty(); }
  /// Moves the clock on to the next end of some work, and gives that work.
  std::vector<StepPointer> advance();

  void printSummary() const;

private:
  const Model &Machine;
  double Now = 0;
  std::multimap<double, StepPointer> Ends;
  /// From when on each is free.
  std::vector<double> DeviceFree;
  std::vector<double> CoreFree;
  std::map<Place, double> SenderFree;
  std::map<Place, double> ReceiverFree;
  double DeviceSeconds = 0;
  std::map<std::pair<Place, bool>, double> LinkSeconds;
};

} // namespace acccc::runtime::tasks

#endif
