#ifndef ACCCC_FEEDBACK_MARGIN_H
#define ACCCC_FEEDBACK_MARGIN_H

#include "llvm/Support/FormatVariadic.h"

namespace acccc {

/// The left side of a list of remarks, in the layout of PGI's compilers.
class RemarkMargin {
public:
  /// A child has depth 1. A line's number is not repeated.
  std::string before(unsigned Depth, unsigned Line, unsigned Indent = 0) {
    constexpr unsigned NumberWidth = 7;
    Indent += Depth == 0 ? 0 : (2 * Depth) + 2;
    const bool IsSame =
        std::exchange(Previous, {Indent, Line}) == std::pair(Indent, Line);
    if (Line == 0 || IsSame)
      return std::string(Indent + NumberWidth + 2, ' ');
    return std::string(Indent, ' ') + llvm::formatv("{0,7}, ", Line).str();
  }

  void restart() { Previous = {}; }

private:
  std::pair<unsigned, unsigned> Previous;
};

} // namespace acccc

#endif
