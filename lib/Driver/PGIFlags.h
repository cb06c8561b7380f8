#ifndef ACCCC_DRIVER_PGIFLAGS_H
#define ACCCC_DRIVER_PGIFLAGS_H

#include "llvm/ADT/StringRef.h"

#include <cstdint>
#include <optional>
#include <string>

namespace acccc {

/// A flag of PGI's or NVIDIA's compilers, or one of GCC's for OpenACC, that our
/// front end does not read.
struct PGIFlag {
  enum class Handling : std::uint8_t {
    /// Clang gets the equivalent, if any: much is what it does anyway.
    Accept,
    /// Likewise, but Clang's own flags of the kind win, wherever they stand.
    Default,
    /// Likewise, but only after `-O0` or `-O1`.
    Raise,
    /// The program is right without it, but the user should know.
    Warn,
    /// The program would not do what the flag asks.
    Refuse,
  };
  /// A glob, or a name that also stands for the flag with any value. After a
  /// name that ends in a space, the value may be the next argument.
  llvm::StringLiteral Spelling;
  Handling Kind;
  /// Clang's flags, with spaces between. A `$` stands for the value.
  llvm::StringLiteral Equivalent = "";
  /// A flag for our front end that it implies, if any.
  llvm::StringLiteral Implied = "";
  /// What the warning says of it.
  llvm::StringLiteral Complaint = "has no effect";

  bool takesValue() const { return Spelling.ends_with(" "); }
};

/// Null if Flag is not in the table.
const PGIFlag *findPGIFlag(llvm::StringRef Flag);

/// Flag in the spelling that we read: PGI also takes `-ta:tesla` and `-R/lib`.
std::string usualSpelling(llvm::StringRef Flag);

/// Clang's name for a processor of -tp. Empty if Clang has no such processor.
std::optional<std::string> processorName(llvm::StringRef Name);

} // namespace acccc

#endif
