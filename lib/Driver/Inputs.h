#ifndef ACCCC_DRIVER_INPUTS_H
#define ACCCC_DRIVER_INPUTS_H

#include "Driver/ClangFlags.h"

namespace acccc {

/// The files that a command reads.
struct Inputs {
  std::vector<std::string> All;
  /// The `.cu` files, which count as neither C nor C++.
  std::vector<std::string> Cuda;
  bool HasC = false;
  bool HasCxx = false;
  /// A source with the stem of an earlier one, in another directory perhaps.
  std::string Namesake;
};

/// The driver for C++ takes a `.c` file for C++.
Inputs inputsOf(const ClangFlags &Flags, bool IsCxxDriver);

} // namespace acccc

#endif
