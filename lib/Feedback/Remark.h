#ifndef ACCCC_FEEDBACK_REMARK_H
#define ACCCC_FEEDBACK_REMARK_H

#include "Model/SourceSpan.h"

#include <vector>

namespace acccc {

enum class RemarkKind : std::uint8_t {
#define REMARK(Name, Group, Text) Name,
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
  Warning,
};

/// One thing that the compiler tells the user.
struct Remark {
  RemarkKind Kind;
  SourceSpan Where;
  /// Names are as the user spelled them.
  std::vector<std::string> Arguments;
  std::vector<Remark> Children;

  bool operator==(const Remark &) const = default;
};

using Remarks = std::vector<Remark>;

RemarkGroup groupOf(RemarkKind Kind);
/// The remark's sentence, without its place or children.
std::string messageOf(const Remark &R);

} // namespace acccc

#endif
