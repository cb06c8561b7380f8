#include "cores/Settings.h"

#include <charconv>
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <optional>
#include <sched.h>
#include <unistd.h>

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

Settings readSettings() {
  constexpr int MostThreads = 4096;
  constexpr int AllEvents = 31;
  Settings Result;
  Result.Cores =
      numberFrom("ACC_NUM_CORES", 1, MostThreads).value_or(usableCores());
  for (const char *Name : {"ACC_NOTIFY", "PGI_ACC_NOTIFY", "NV_ACC_NOTIFY",
                           "NVCOMPILER_ACC_NOTIFY"})
    Result.NotifyLaunches |=
        numberFrom(Name, 0, AllEvents).value_or(0) % 2 == 1;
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
