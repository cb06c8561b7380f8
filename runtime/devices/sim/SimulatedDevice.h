#ifndef ACCCC_RUNTIME_DEVICES_SIM_SIMULATEDDEVICE_H
#define ACCCC_RUNTIME_DEVICES_SIM_SIMULATEDDEVICE_H

#include "devices/sim/Executor.h"
#include "devices/sim/Queues.h"

namespace acccc::runtime::sim {

/// One simulated GPU. Callers hold a turn.
class SimulatedDevice {
public:
  explicit SimulatedDevice(Executor &Runner) : Runner(Runner) {}

  Memory &memory() { return Storage; }
  Queues &queues() { return Work; }

  /// Gives false if no allocation starts there.
  bool release(DeviceAddress Start);
  void markInUse(DeviceAddress Start, std::size_t Bytes, bool IsInUse,
                 Queue Where);

  /// Each queues work. Only a DeviceSide may run it.
  Event copy(const Copy &What, Queue Where);
  Event copyFrom(SimulatedDevice &Source, const Copy &What, Queue Where);
  Event fill(DeviceAddress Start, int Byte, std::size_t Bytes, Queue Where);
  Event launch(Launch What, Queue Where);

  /// Each end is on the given device, or on the host if that is null.
  Status copyNow(const Copy &What, SimulatedDevice *Target,
                 SimulatedDevice *Source);

  /// Says why work may not touch the bytes. It needs no turn, once the turn has
  /// asked for memory().inUse().
  Status checkRow(std::uintptr_t Start, std::size_t Bytes, bool IsOnDevice,
                  const char *Role) const;

  Status load(const acccc_module &Image, Module *&Out);
  /// Says why the launch would be refused.
  Status prepare(const Launch &What, Module *&Code, const Kernel *&Launched);

private:
  Status runLaunch(const Launch &What);

  Executor &Runner;
  Memory Storage;
  Queues Work;
  std::map<unsigned long, Module> Modules;
};

} // namespace acccc::runtime::sim

#endif
