#ifndef ACCCC_DRIVER_DEFAULTS_H
#define ACCCC_DRIVER_DEFAULTS_H

#include "Driver/CommandLine.h"

namespace acccc {

/// What the driver's name and our own flags say of the program.
struct Expectations {
  /// Every source is C++.
  bool IsCxx = false;
  bool HasCxx = false;
  /// It was written for PGI's compilers, whose C has common symbols and whose
  /// C++ has `restrict`.
  bool IsForPGI = false;
  /// There is no -acc, but a flag that implies it for those compilers.
  bool ImpliesAcc = false;
  /// Clang's flags for those of the user's that any later one overrides.
  std::vector<std::string> Weak;
};

/// Gives Clang the flags that hold unless the user's say otherwise, and those
/// that our own flags demand.
void addDefaults(const Expectations &Program, CommandLine &Command);

} // namespace acccc

#endif
