#include "profile/Messages.h"

#include "profile/Callbacks.h"
#include "profile/Session.h"

#include <cstdarg>
#include <cstdio>
#include <cstdlib>

namespace acccc::runtime {

std::string format(const char *Pattern, ...) {
  std::va_list Values;
  va_start(Values, Pattern);
  std::string Text(std::vsnprintf(nullptr, 0, Pattern, Values), '\0');
  va_end(Values);
  va_start(Values, Pattern);
  std::vsnprintf(Text.data(), Text.size() + 1, Pattern, Values);
  va_end(Values);
  return Text;
}

std::string describe(const Site &Where) {
  if (!*Where.File)
    return Where.Function;
  return format("%s:%d%s%s", Where.File, Where.Line,
                *Where.Function ? ", in " : "", Where.Function);
}

void warn(const std::string &Message) {
  std::fprintf(stderr, "acccc: warning: %s\n", Message.c_str());
}

std::atomic<void (*)(const std::string &)> &failureHook() {
  static std::atomic<void (*)(const std::string &)> Hook = nullptr;
  return Hook;
}

void fail(ErrorCode Code, const Site &Where, const std::string &Message) {
  const std::string Place = describe(Where);
  const std::string Text = Place.empty() ? Message : Place + ": " + Message;
  std::fflush(stdout);
  if (const auto Hook = failureHook().load())
    Hook(Text);
  std::fprintf(stderr, "acccc: error: %s\n", Text.c_str());
  announceError(Code, Where, Text);
  std::fflush(nullptr);
  writeRecording();
  // Exit handlers might use the device again, or wait for a lock that is held.
  std::_Exit(EXIT_FAILURE);
}

void fail(const std::string &Message) { fail(ErrorCode::Other, {}, Message); }

void fail(const Site &Where, const std::string &Message) {
  fail(ErrorCode::Other, Where, Message);
}

} // namespace acccc::runtime
