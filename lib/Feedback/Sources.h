#ifndef ACCCC_FEEDBACK_SOURCES_H
#define ACCCC_FEEDBACK_SOURCES_H

#include "Feedback/Record.h"

#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/StringRef.h"

#include <optional>

namespace acccc {

/// The bytes of a source file. Nothing if it cannot be read, or is a pipe or a
/// device.
std::optional<std::string> readSource(llvm::StringRef Path);

std::string hashOfSource(llvm::StringRef Bytes);

/// The files that the unit names, as they are on the disk now. Prefixes are
/// those of -ffile-prefix-map.
std::vector<SourceRecord>
sourcesOf(const UnitRecord &Unit,
          llvm::ArrayRef<std::pair<std::string, std::string>> Prefixes);

} // namespace acccc

#endif
