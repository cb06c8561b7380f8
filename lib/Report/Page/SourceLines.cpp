#include "Report/Page/SourceLines.h"

#include "llvm/ADT/STLExtras.h"

using namespace llvm;

namespace acccc {

/// Also keeps many edits of one enormous line from making an enormous page.
constexpr size_t LongestHunk = 2000;

SourceLines::SourceLines(StringRef Text) {
  for (;;) {
    Lines.push_back(
        Text.take_until([](char C) { return C == '\n' || C == '\r'; }));
    Text = Text.drop_front(Lines.back().size());
    if (Text.empty())
      return;
    Text = Text.drop_front(Text.starts_with("\r\n") ? 2 : 1);
  }
}

const char *SourceLines::find(unsigned Line, unsigned Column) const {
  if (Line == 0 || Line > Lines.size() || Column == 0 ||
      Column > Lines[Line - 1].size() + 1)
    return nullptr;
  return Lines[Line - 1].begin() + (Column - 1);
}

std::optional<std::vector<Hunk>>
SourceLines::preview(ArrayRef<FixIt> Given) const {
  // Insertions at one place keep their order.
  auto Sorted = to_vector(make_pointer_range(Given));
  sort(Sorted, [](const FixIt *A, const FixIt *B) {
    return std::tuple(A->Start.Line, A->Start.Column, A) <
           std::tuple(B->Start.Line, B->Start.Column, B);
  });
  const auto Edits = make_pointee_range(Sorted);
  std::vector<Hunk> Hunks;
  for (auto Edit = Edits.begin(); Edit != Edits.end();) {
    Hunk &Made = Hunks.emplace_back(Hunk{.Line = Edit->Start.Line});
    const char *const First = find(Made.Line, 1);
    const char *Copied = First;
    unsigned LastLine = Made.Line;
    for (; Edit != Edits.end() && Edit->Start.Line == LastLine; ++Edit) {
      const char *From = find(Edit->Start.Line, Edit->Start.Column);
      const char *To = find(Edit->EndLine, Edit->EndColumn);
      if (!From || !To || From < Copied || To < From)
        return std::nullopt;
      LastLine = Edit->EndLine;
      if (static_cast<size_t>(Lines[LastLine - 1].end() - First) > LongestHunk)
        return std::nullopt;
      Made.After.append(Copied, From).append(Edit->Text);
      Copied = To;
    }
    Made.After.append(Copied, Lines[LastLine - 1].end());
    Made.Before.assign(First, Lines[LastLine - 1].end());
  }
  return Hunks;
}

} // namespace acccc
