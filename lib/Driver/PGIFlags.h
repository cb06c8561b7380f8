#ifndef ACCCC_DRIVER_PGIFLAGS_H
#define ACCCC_DRIVER_PGIFLAGS_H

#include "llvm/ADT/StringRef.h"

#include <cstdint>
#include <string>

namespace acccc {

/// A flag of PGI's or NVIDIA's compilers that our front end does not read.
struct PGIFlag {
  enum class Handling : std::uint8_t {
    /// Clang gets the equivalent, if any: much is what it does anyway.
    Accept,
    /// The program is right without it, but the user should know.
    Warn,
    /// The program would not do what the flag asks.
    Refuse,
  };
  /// With no `=` in it, this also stands for the flag with any value.
  llvm::StringLiteral Spelling;
  Handling Kind;
  llvm::StringLiteral Equivalent = "";
  /// A flag for our front end that it implies, if any.
  llvm::StringLiteral Implied = "";
};

/// Null if Flag is not in the table.
const PGIFlag *findPGIFlag(llvm::StringRef Flag);

/// Clang's name for a processor of -tp.
std::string processorName(llvm::StringRef Name);

} // namespace acccc

#endif
