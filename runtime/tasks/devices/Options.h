#ifndef ACCCC_RUNTIME_TASKS_DEVICES_OPTIONS_H
#define ACCCC_RUNTIME_TASKS_DEVICES_OPTIONS_H

#include <cstddef>
#include <cstdint>
#include <map>
#include <optional>
#include <string>

namespace acccc::runtime::tasks {

/// The machine of ACCCC_SIM_TIME.
struct Model {
  double DeviceFlops = 781e9;
  double CoreFlops = 40e9;
  double LinkBytesPerSecond = 3.2e9;
  double Latency = 5e-6;
  /// In seconds, by label or function.
  std::map<std::string, double, std::less<>> Times;
  bool IsDry = false;
};

/// What the environment says of device tasks.
struct Options {
  enum Choice : std::uint8_t { Measured, OnDevice, OnHost };

  Choice Versions = Measured;
  bool IsRoundRobin = false;
  bool TrustsCopies = false;
  std::size_t MostDevices = SIZE_MAX;
  /// Of each device: a percentage if it is below 100, and else bytes.
  std::size_t MostMemory = 90;
  std::optional<Model> Simulated;

  bool isDry() const { return Simulated && Simulated->IsDry; }
  bool checksCopies() const { return !TrustsCopies && !isDry(); }
};

Options readOptions();

} // namespace acccc::runtime::tasks

#endif
