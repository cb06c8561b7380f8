#ifndef ACCCC_RUNTIME_CORES_SETTINGS_H
#define ACCCC_RUNTIME_CORES_SETTINGS_H

#include "cores/Schedule.h"

#include <optional>

namespace acccc::runtime {

/// The bits of ACC_NOTIFY.
enum Notice : unsigned {
  OfLaunches = 1,
  OfTransfers = 2,
  OfWaits = 4,
  OfConstructs = 8,
  OfAllocations = 16
};

enum class DeviceKind { Host, Nvidia, Simulated };

/// What the environment says, read once.
struct Settings {
  int Cores = 1;
  /// How many the process may run on, whatever Cores says.
  int UsableCores = 1;
  Schedule Sharing;
  unsigned Notices = 0;
  bool IsTimed = false;
  /// Treat async clauses as not written.
  bool IsSynchronous = false;
  std::optional<DeviceKind> Kind;
  int DeviceNumber = 0;

  bool notifies(Notice What) const { return (Notices & What) != 0; }
};

const Settings &settings();

} // namespace acccc::runtime

#endif
