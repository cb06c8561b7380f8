#ifndef ACCCC_RUNTIME_PROFILE_MESSAGES_H
#define ACCCC_RUNTIME_PROFILE_MESSAGES_H

#include "devices/Device.h"

#include <atomic>
#include <string>

namespace acccc::runtime {

__attribute__((format(printf, 1, 2))) std::string format(const char *Pattern,
                                                         ...);

/// What the error callback is told, with the numbers of acc_error_t.
enum class ErrorCode : std::uint8_t {
  Other = 1,
  Execution = 3,
  DeviceUnavailable = 6,
  DeviceTypeUnavailable = 7,
  OutOfMemory = 9,
  NotPresent = 10,
  PartlyPresent = 11,
  Present = 12,
  InvalidArgument = 13,
  InvalidAsync = 14,
  NullPointer = 15,
  InvalidSection = 16
};

/// As in "file.c:12, in main"; for a library call, just its name.
std::string describe(const Site &Where);

void warn(const std::string &Message);
/// If it is set, fail() first calls it with the message.
std::atomic<void (*)(const std::string &)> &failureHook();
/// Ends the program with status 1.
[[noreturn]] void fail(const std::string &Message);
[[noreturn]] void fail(const Site &Where, const std::string &Message);
[[noreturn]] void fail(ErrorCode Code, const Site &Where,
                       const std::string &Message);

} // namespace acccc::runtime

#endif
