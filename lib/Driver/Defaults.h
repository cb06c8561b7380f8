#ifndef ACCCC_DRIVER_DEFAULTS_H
#define ACCCC_DRIVER_DEFAULTS_H

#include "Driver/CommandLine.h"

namespace acccc {

/// What the driver's name and our own flags say of the program.
struct Expectations {
  /// Every source is C++.
  bool IsCxx = false;
  /// It was written for PGI's compilers, whose C++ has `restrict`.
  bool IsForPGI = false;
  /// There is no -acc, but a flag that implies it for those compilers.
  bool ImpliesAcc = false;
};

/// Gives Clang the flags that hold unless the user's say otherwise, and those
/// that our own flags demand.
void addDefaults(const Expectations &Program, CommandLine &Command);

/// Flags in a form of which Clang does not complain if it has no use for them,
/// as in a command that only links.
std::vector<std::string> quietly(std::vector<std::string> Flags);

} // namespace acccc

#endif
