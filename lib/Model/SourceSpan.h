#ifndef ACCCC_MODEL_SOURCESPAN_H
#define ACCCC_MODEL_SOURCESPAN_H

#include <cstdint>
#include <string>

namespace acccc {

/// A place in the user's text, as `#line` presents it. For text that comes from
/// a macro, the place where the macro is used.
struct SourceSpan {
  std::string File;
  unsigned Line = 0;
  unsigned Column = 0;
  /// The front end's own name for the place, so that it can draw a caret.
  std::uint32_t Handle = 0;

  bool operator==(const SourceSpan &) const = default;
};

} // namespace acccc

#endif
