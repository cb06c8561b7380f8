#include "devices/sim/Simulator.h"

#include "devices/sim/Serving.h"

#include <charconv>
#include <cstdio>
#include <cstdlib>

namespace acccc::runtime::sim {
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

} // namespace

Simulator::Simulator() {
  const std::uint64_t Seed = setting("ACCCC_SIM_SEED", 1, ~std::uint64_t(0));
  const bool CountsTraffic = setting("ACCCC_SIM_STATS", 0, 1) != 0;
  // Each may keep 1,024 stacks, and a process has only so many mappings.
  const std::size_t MostRunners = CountsTraffic ? 1 : 8;
  constexpr std::uint64_t Giga = 1 << 30;
  const std::uint64_t Count = setting("ACCCC_SIM_DEVICES", 1, 64);
  const std::uint64_t Bytes =
      setting("ACCCC_SIM_MEMORY", 16 * Giga, 256 * Giga);
  if (Count == 0)
    Absence = {"ACCCC_SIM_DEVICES is 0"};
  while (Devices.size() < Count && !Absence.failed()) {
    if (Runners.size() < MostRunners)
      Runners.emplace_back(Seed, CountsTraffic);
    Executor &Runner = Runners[Devices.size() % MostRunners];
    Absence = Devices.emplace_back(Runner).memory().reserve(Bytes);
  }
  if (Absence.failed()) {
    Devices.clear();
    return;
  }
  Faults.install();
  std::atexit(printTraffic);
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

std::mutex &recordLock() {
  static std::mutex Only;
  return Only;
}

} // namespace acccc::runtime::sim
