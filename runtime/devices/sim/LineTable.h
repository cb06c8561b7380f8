#ifndef ACCCC_RUNTIME_DEVICES_SIM_LINETABLE_H
#define ACCCC_RUNTIME_DEVICES_SIM_LINETABLE_H

#include <compare>
#include <cstdint>
#include <string>
#include <string_view>

namespace acccc::runtime::sim {

struct SourceLine {
  std::string File = "?";
  int Line = 0;

  std::string text() const { return File + ":" + std::to_string(Line); }
  auto operator<=>(const SourceLine &) const = default;
};

/// The line of the instruction at Address, by a .debug_line section of DWARF 4.
/// An instruction that has none takes that of the last one before it that has.
SourceLine findLine(std::string_view Section, std::uint64_t Address);

} // namespace acccc::runtime::sim

#endif
