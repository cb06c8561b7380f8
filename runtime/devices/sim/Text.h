#ifndef ACCCC_RUNTIME_DEVICES_SIM_TEXT_H
#define ACCCC_RUNTIME_DEVICES_SIM_TEXT_H

#include <cstdarg>
#include <cstdio>
#include <string>

namespace acccc::runtime::sim {

/// What printf would print.
__attribute__((format(printf, 1, 2))) inline std::string
printed(const char *Format, ...) {
  std::va_list Arguments;
  va_start(Arguments, Format);
  std::string Text(std::vsnprintf(nullptr, 0, Format, Arguments), '\0');
  va_end(Arguments);
  va_start(Arguments, Format);
  std::vsnprintf(Text.data(), Text.size() + 1, Format, Arguments);
  va_end(Arguments);
  return Text;
}

} // namespace acccc::runtime::sim

#endif
