#include "Feedback/Layout.h"

#include "llvm/ADT/STLExtras.h"
#include "llvm/Support/FormatVariadic.h"

namespace acccc {

void RemarkLayout::addLine(unsigned Indent, unsigned Line,
                           const std::string &Text) {
  const bool IsSame =
      std::exchange(Previous, {Indent, Line}) == std::pair(Indent, Line);
  const std::string Number =
      Line == 0 || IsSame ? "" : std::to_string(Line) + ",";
  Lines.push_back(std::string(Indent, ' ') +
                  llvm::formatv("{0,8} ", Number).str() + Text);
}

void RemarkLayout::add(const RemarkRecord &R, unsigned Indent) {
  add(R, Indent, 0);
}

void RemarkLayout::add(const RemarkRecord &R, unsigned Indent, unsigned Depth) {
  const bool IsRefusal = R.Group == "refusal";
  // The details of a dependence have no line of their own.
  addLine(Indent + (Depth == 0 ? 0 : (2 * Depth) + 2),
          IsRefusal && Depth > 1 ? 0 : R.Where.Line,
          (R.Group == "warning" ? "warning: " : "") + R.Message +
              (ShowsNames ? " [" + R.Name + "]" : ""));
  const bool HasEvidence = IsRefusal && Depth == 0;
  if (HasEvidence && std::exchange(Refused, R.Where) != R.Where)
    Evidence.clear();
  for (const RemarkRecord &Child : R.Children) {
    if (HasEvidence && !Child.Children.empty()) {
      if (llvm::is_contained(Evidence, Child))
        continue;
      Evidence.push_back(Child);
    }
    add(Child, Indent, Depth + 1);
  }
}

} // namespace acccc
