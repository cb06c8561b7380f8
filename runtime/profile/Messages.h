#ifndef ACCCC_RUNTIME_PROFILE_MESSAGES_H
#define ACCCC_RUNTIME_PROFILE_MESSAGES_H

#include "devices/Device.h"

#include <atomic>
#include <string>

namespace acccc::runtime {

__attribute__((format(printf, 1, 2))) std::string format(const char *Pattern,
                                                         ...);

/// As in "file.c:12, in main"; for a library call, just its name.
std::string describe(const Site &Where);

void warn(const std::string &Message);
/// If it is set, fail() first calls it with the message.
std::atomic<void (*)(const std::string &)> &failureHook();
/// Ends the program with status 1.
[[noreturn]] void fail(const std::string &Message);
[[noreturn]] void fail(const Site &Where, const std::string &Message);

} // namespace acccc::runtime

#endif
