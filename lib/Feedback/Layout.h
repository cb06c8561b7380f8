#ifndef ACCCC_FEEDBACK_LAYOUT_H
#define ACCCC_FEEDBACK_LAYOUT_H

#include "Feedback/Record.h"

namespace acccc {

/// One function's remarks as lines, in the layout of PGI's compilers.
class RemarkLayout {
public:
  explicit RemarkLayout(bool ShowsNames = false) : ShowsNames(ShowsNames) {}

  /// With its children.
  void add(const RemarkRecord &R, unsigned Indent = 0);
  /// A line's number is not repeated.
  void addLine(unsigned Indent, unsigned Line, const std::string &Text);

  std::vector<std::string> Lines;

private:
  void add(const RemarkRecord &R, unsigned Indent, unsigned Depth);

  bool ShowsNames;
  std::pair<unsigned, unsigned> Previous;
  /// One dependence often gives two refusals. Its evidence is printed once.
  SourceSpan Refused;
  std::vector<RemarkRecord> Evidence;
};

} // namespace acccc

#endif
