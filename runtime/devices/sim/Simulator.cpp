#include "devices/sim/Simulator.h"

#include <charconv>
#include <cstdio>
#include <cstdlib>

namespace acccc::runtime {
namespace sim {
namespace {

/// The number may end in K, M or G.
std::uint64_t setting(const char *Name, std::uint64_t Default,
                      std::uint64_t Most) {
  const char *Text = std::getenv(Name);
  if (!Text || !*Text)
    return Default;
  std::string_view Digits = Text;
  const std::size_t Unit = std::string_view("KMG").find(Digits.back()) + 1;
  Digits.remove_suffix(Unit != 0);
  std::uint64_t Value = 0;
  const auto [Stop, Error] =
      std::from_chars(Digits.begin(), Digits.end(), Value);
  if (Error == std::errc() && Stop == Digits.end() &&
      Value <= Most >> 10 * Unit)
    return Value << 10 * Unit;
  std::fprintf(stderr,
               "acccc: warning: %s=%s is ignored: expected a number up to %lu, "
               "which may end in K, M or G\n",
               Name, Text, Most);
  return Default;
}

/// A simulated device behind the interface that all devices share.
class Handle final : public Device {
public:
  explicit Handle(SimulatedDevice &Inner) : Inner(Inner) {}

  DeviceFacts facts() override {
    return {std::string(DeviceName), Inner.memory().capacity(),
            Multiprocessors * ThreadsPerMultiprocessor};
  }
  std::size_t freeBytes() override {
    const Turn Mine;
    return Inner.memory().freeBytes();
  }
  Status allocate(std::size_t Bytes, DeviceAddress &Out) override {
    const Turn Mine;
    return Inner.memory().allocate(Bytes, Out);
  }
  void release(DeviceAddress Start) override {
    const Turn Mine;
    Inner.release(Start);
  }
  void markInUse(DeviceAddress Start, std::size_t Bytes, bool IsInUse,
                 Queue Where) override {
    const Turn Mine;
    Inner.markInUse(Start, Bytes, IsInUse, Where);
  }
  bool owns(std::uintptr_t Address) override {
    return Inner.memory().owns(Address);
  }
  Event copy(const Copy &What, Queue Where) override {
    const Turn Mine;
    return Inner.copy(What, Where);
  }
  Event launch(Launch What, Queue Where) override {
    const Turn Mine;
    return Inner.launch(std::move(What), Where);
  }
  void order(Queue Where, Event Awaited) override {
    const Turn Mine;
    Inner.queues().order(Where, Awaited);
  }
  Status wait(Event Awaited) override {
    const Turn Mine;
    return Inner.queues().wait(Awaited);
  }
  bool hasPassed(Event Awaited) override {
    const Turn Mine;
    return Inner.queues().hasPassed(Awaited);
  }

private:
  SimulatedDevice &Inner;
};

} // namespace

Simulator::Simulator()
    : Runner(setting("ACCCC_SIM_SEED", 1, ~std::uint64_t(0)),
             setting("ACCCC_SIM_STATS", 0, 1) != 0) {
  constexpr std::uint64_t Giga = 1 << 30;
  const std::uint64_t Count = setting("ACCCC_SIM_DEVICES", 1, 64);
  const std::uint64_t Bytes =
      setting("ACCCC_SIM_MEMORY", 16 * Giga, 256 * Giga);
  if (Count == 0)
    Absence = {"ACCCC_SIM_DEVICES is 0"};
  while (Devices.size() < Count && !Absence.failed())
    Absence = Devices.emplace_back(Runner).memory().reserve(Bytes);
  if (Absence.failed()) {
    Devices.clear();
    return;
  }
  Faults.install();
  std::atexit([] { simulator().Runner.printTraffic(); });
}

SimulatedDevice *Simulator::ownerOf(std::uintptr_t Address) {
  for (SimulatedDevice &Each : Devices)
    if (Each.memory().owns(Address))
      return &Each;
  return nullptr;
}

Simulator &simulator() {
  static Simulator *const Only = new Simulator;
  return *Only;
}

} // namespace sim

Status findSimulatedDevices(std::vector<std::unique_ptr<Device>> &Out) {
  for (sim::SimulatedDevice &Each : sim::simulator().Devices)
    Out.push_back(std::make_unique<sim::Handle>(Each));
  return sim::simulator().Absence;
}

} // namespace acccc::runtime
