#ifndef ACCCC_FEEDBACK_REMARK_H
#define ACCCC_FEEDBACK_REMARK_H

#include "Feedback/FixIt.h"

#include <vector>

namespace acccc {

enum class RemarkKind : std::uint8_t {
#define REMARK(Kind, Name, Group, Text) Kind,
#include "Feedback/Remarks.def"
#undef REMARK
};

/// What -Minfo's kinds and -Mneginfo choose between.
enum class RemarkGroup : std::uint8_t {
  Verdict,
  Refusal,
  Threads,
  Vector,
  Loop,
  Directive,
  Task,
  Intensity,
  Warning,
};

/// One thing that the compiler tells the user.
struct Remark {
  RemarkKind Kind;
  SourceSpan Where;
  /// Names are as the user spelled them.
  std::vector<std::string> Arguments;
  std::vector<Remark> Children;
  /// To be applied together.
  std::vector<FixIt> Fixes;

  bool operator==(const Remark &) const = default;
};

using Remarks = std::vector<Remark>;

RemarkGroup groupOf(RemarkKind Kind);
/// These names are the same in every release.
std::string nameOf(RemarkKind Kind);
std::string nameOf(RemarkGroup Group);
/// The remark's sentence, without its place or children.
std::string messageOf(const Remark &R);

} // namespace acccc

#endif
