#ifndef ACCCC_FEEDBACK_RECORD_H
#define ACCCC_FEEDBACK_RECORD_H

#include "Feedback/FixIt.h"

#include <vector>

namespace acccc {

// The feedback on one compile, as other programs get it: see docs/formats.md.
// It is all text, so that a reader need not know the writer's kinds of remark.

struct RemarkRecord {
  std::string Name;
  std::string Group;
  /// Empty in a child, and for a warning outside any function with a region.
  std::string Function;
  SourceSpan Where;
  std::string Message;
  std::vector<std::string> Arguments;
  std::vector<FixIt> Fixes;
  std::vector<RemarkRecord> Children;

  bool operator==(const RemarkRecord &) const = default;
};

struct SourceRecord {
  /// As remarks and profiles name it.
  std::string File;
  /// Absolute, on the machine that compiled it.
  std::string Path;
  /// Of its bytes, by hashOfSource. Empty if it could not be read.
  std::string Hash;

  bool operator==(const SourceRecord &) const = default;
};

/// From its directive to the end of its statement.
struct RegionRecord {
  std::string Function;
  std::string File;
  unsigned Line = 0;
  unsigned EndLine = 0;

  bool operator==(const RegionRecord &) const = default;
};

/// What was generated for some lines of a region.
struct CodeRecord {
  std::string Function;
  std::string File;
  unsigned Line = 0;
  unsigned EndLine = 0;
  /// "multicore", "launch" for the host's side of kernels, or "cuda".
  std::string Target;
  std::string Text;

  bool operator==(const CodeRecord &) const = default;
};

struct UnitRecord {
  /// The version of acccc.
  std::string Compiler;
  /// The main file. Empty for the code that is generated at link time.
  std::string File;
  std::vector<SourceRecord> Sources;
  /// In the order of -Minfo.
  std::vector<RemarkRecord> All;
  std::vector<RegionRecord> Regions;
  std::vector<CodeRecord> Code;

  bool operator==(const UnitRecord &) const = default;
};

} // namespace acccc

#endif
