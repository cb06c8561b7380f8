// What a run has done, as plain values. The files are views of it.
#ifndef ACCCC_RUNTIME_PROFILE_RECORD_RECORDING_H
#define ACCCC_RUNTIME_PROFILE_RECORD_RECORDING_H

#include "cores/Settings.h"
#include "profile/record/Clock.h"

#include <map>
#include <string>
#include <vector>

namespace acccc::runtime {

struct DeviceId {
  DeviceKind Family = DeviceKind::Host;
  int Number = 0;

  /// "host", or as "sim:0".
  std::string name() const {
    if (Family == DeviceKind::Host)
      return "host";
    return (Family == DeviceKind::Nvidia ? "nvidia:" : "sim:") +
           std::to_string(Number);
  }
  auto operator<=>(const DeviceId &) const = default;
};

enum class SiteKind : std::uint8_t { Region, Loop, Kernel, Task, Data };
inline const char *nameOf(SiteKind Kind) {
  constexpr const char *Names[] = {"region", "loop", "kernel", "task", "data"};
  return Names[int(Kind)];
}

enum class Traffic : std::uint8_t { ToDevice, FromDevice, Between, Within };
inline const char *nameOf(Traffic Way) {
  constexpr const char *Names[] = {"to-device", "from-device",
                                   "between-devices", "within-device"};
  return Names[int(Way)];
}

/// What tells sites apart, in the order in which they are listed.
struct SiteKey {
  std::string File;
  int Line;
  SiteKind Kind;
  std::string Label;
  DeviceId On;

  auto operator<=>(const SiteKey &) const = default;
};

struct WorkDone {
  double Iterations = 0;
  double Operations = 0;
  double Bytes = 0;

  void operator+=(const WorkDone &More) {
    Iterations += More.Iterations;
    Operations += More.Operations;
    Bytes += More.Bytes;
  }
};

struct TransferTotals {
  std::int64_t Count = 0;
  std::int64_t Bytes = 0;
  Nanoseconds Time = 0;
};
/// By variable.
using Transfers = std::map<std::pair<std::string, Traffic>, TransferTotals>;

struct SiteFigures {
  SiteKey Key;
  std::string Function;
  std::int64_t Calls = 0;
  Nanoseconds Time = 0;
  WorkDone Done;
  std::int64_t GuardFailures = 0;
  std::int64_t Declined = 0;
  Transfers Moved;
};

struct TimeSpan {
  std::int64_t Start;
  std::int64_t End;
  std::uint32_t Site;
  /// A task's node, or a copy's place in Recording::Copies.
  std::uint32_t Detail;
};

struct CopyDetail {
  const Transfers::key_type *What;
  std::size_t Bytes;
};

struct Track {
  enum Class : std::uint8_t { Thread, Kernels, Copies };
  Class Kind;
  DeviceId On;
  std::string Name;
  /// By their start. Any two are apart, or the later lies within the earlier.
  std::vector<TimeSpan> Spans;
};

struct Recording {
  Nanoseconds Time = 0;
  /// Paths and build IDs; the program comes first.
  std::vector<std::pair<std::string, std::string>> Modules;
  std::vector<SiteFigures> Sites;
  std::vector<Track> Tracks;
  std::vector<CopyDetail> Copies;
  /// The ranks of the remote devices.
  std::map<DeviceId, int> Servers;
  bool IsPartial = false;
};

} // namespace acccc::runtime

#endif
