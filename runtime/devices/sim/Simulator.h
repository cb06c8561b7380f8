#ifndef ACCCC_RUNTIME_DEVICES_SIM_SIMULATOR_H
#define ACCCC_RUNTIME_DEVICES_SIM_SIMULATOR_H

#include "devices/sim/Faults.h"
#include "devices/sim/SimulatedDevice.h"

namespace acccc::runtime::sim {

/// The simulated devices of the process. Directives and users' CUDA calls reach
/// the same ones.
struct Simulator {
  Simulator();
  /// Null if Address is in no device's memory.
  SimulatedDevice *ownerOf(std::uintptr_t Address);

  std::deque<Executor> Runners;
  std::deque<SimulatedDevice> Devices;
  /// Why there are none.
  Status Absence;
  FaultReporter Faults;
};

/// Made on first use, and never destroyed: work may run during exit.
Simulator &simulator();

} // namespace acccc::runtime::sim

#endif
