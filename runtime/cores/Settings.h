#ifndef ACCCC_RUNTIME_CORES_SETTINGS_H
#define ACCCC_RUNTIME_CORES_SETTINGS_H

namespace acccc::runtime {

/// What the environment says, read once.
struct Settings {
  int Cores = 1;
  /// Print a line whenever threads share a loop.
  bool NotifyLaunches = false;
};

const Settings &settings();

} // namespace acccc::runtime

#endif
