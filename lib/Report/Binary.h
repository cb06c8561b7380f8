#ifndef ACCCC_REPORT_BINARY_H
#define ACCCC_REPORT_BINARY_H

#include "Feedback/Record.h"

#include "llvm/Support/Error.h"
#include "llvm/Support/MemoryBufferRef.h"

namespace acccc {

/// A program, a library or an object file, as far as a report cares.
struct Binary {
  std::string Path;
  /// The linker's build ID, in hexadecimal. Empty if it has none.
  std::string Build;
  std::vector<UnitRecord> Units;
  /// The shared libraries that it asks for, and its own folders for them.
  std::vector<std::string> Needed;
  std::string RunPath;
};

llvm::Expected<Binary> parseBinary(llvm::MemoryBufferRef Bytes);

} // namespace acccc

#endif
