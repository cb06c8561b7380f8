#ifndef ACCCC_REPORT_PAGE_SOURCELINES_H
#define ACCCC_REPORT_PAGE_SOURCELINES_H

#include "Feedback/FixIt.h"

#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/StringRef.h"

#include <optional>

namespace acccc {

/// Whole lines, from Line on, without and with some edits.
struct Hunk {
  unsigned Line = 0;
  std::string Before;
  std::string After;
};

/// A file's bytes, cut into lines as Clang counts them.
class SourceLines {
public:
  explicit SourceLines(llvm::StringRef Text);

  /// Without their ends.
  llvm::ArrayRef<llvm::StringRef> lines() const { return Lines; }

  /// Nothing if the edits do not fit the text, or touch too much of it to show.
  std::optional<std::vector<Hunk>> preview(llvm::ArrayRef<FixIt> Given) const;

private:
  const char *find(unsigned Line, unsigned Column) const;

  /// The last is what follows the last line end, and so is often empty.
  std::vector<llvm::StringRef> Lines;
};

} // namespace acccc

#endif
