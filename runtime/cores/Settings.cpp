#include "cores/Settings.h"

#include <charconv>
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <optional>
#include <sched.h>
#include <string>
#include <strings.h>
#include <unistd.h>
#include <utility>

namespace acccc::runtime {
namespace {

std::optional<int> numberFrom(const char *Name, int Least, int Most) {
  const char *Text = std::getenv(Name);
  if (!Text || !*Text)
    return std::nullopt;
  const char *End = Text + std::strlen(Text);
  int Value = 0;
  const auto [Stop, Error] = std::from_chars(Text, End, Value);
  if (Error == std::errc() && Stop == End && Least <= Value && Value <= Most)
    return Value;
  std::fprintf(stderr,
               "acccc: warning: %s=%s is ignored: expected a number from %d "
               "to %d\n",
               Name, Text, Least, Most);
  return std::nullopt;
}

int usableCores() {
  cpu_set_t Allowed;
  if (sched_getaffinity(getpid(), sizeof Allowed, &Allowed) == 0)
    return CPU_COUNT(&Allowed);
  return int(sysconf(_SC_NPROCESSORS_ONLN));
}

/// The bits that are set under any compiler's spelling of the name.
unsigned bitsFrom(const char *Name, int Most) {
  unsigned Bits = 0;
  for (const char *Prefix : {"", "PGI_", "NV_", "NVCOMPILER_"})
    Bits |=
        numberFrom((std::string(Prefix) + Name).c_str(), 0, Most).value_or(0);
  return Bits;
}

std::optional<DeviceKind> kindFrom(const char *Name) {
  constexpr std::pair<const char *, DeviceKind> Spellings[] = {
      {"nvidia", DeviceKind::Nvidia},
      {"sim", DeviceKind::Simulated},
      {"host", DeviceKind::Host},
      {"multicore", DeviceKind::Host}};
  const char *Text = std::getenv(Name);
  if (!Text || !*Text)
    return std::nullopt;
  for (const auto &[Spelling, Kind] : Spellings)
    if (strcasecmp(Text, Spelling) == 0)
      return Kind;
  std::fprintf(stderr,
               "acccc: warning: %s=%s is ignored: expected nvidia, sim, host "
               "or multicore\n",
               Name, Text);
  return std::nullopt;
}

Settings readSettings() {
  constexpr int MostThreads = 4096;
  constexpr int MostDevices = 1024;
  constexpr int AllNotices = 31;
  Settings Result;
  std::optional<int> Cores = numberFrom("ACC_NUM_CORES", 1, MostThreads);
  if (!Cores)
    Cores = numberFrom("NX_SMP_WORKERS", 1, MostThreads);
  Result.UsableCores = usableCores();
  Result.Cores = Cores.value_or(Result.UsableCores);
  Result.Sharing = readSchedule();
  Result.Notices = bitsFrom("ACC_NOTIFY", AllNotices);
  Result.IsTimed = bitsFrom("ACC_TIME", 1) != 0;
  Result.IsSynchronous = bitsFrom("ACC_SYNCHRONOUS", 1) != 0;
  Result.Kind = kindFrom("ACC_DEVICE_TYPE");
  if (!Result.Kind)
    Result.Kind = kindFrom("ACC_DEVICE");
  Result.DeviceNumber =
      numberFrom("ACC_DEVICE_NUM", 0, MostDevices).value_or(0);
  return Result;
}

// Before main, so that a thread that the program pins does not count as the
// whole process.
__attribute__((constructor)) void readSettingsEarly() { settings(); }

} // namespace

const Settings &settings() {
  static const Settings Read = readSettings();
  return Read;
}

} // namespace acccc::runtime
