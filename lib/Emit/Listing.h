#ifndef ACCCC_EMIT_LISTING_H
#define ACCCC_EMIT_LISTING_H

#include "Model/SourceSpan.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/raw_ostream.h"

namespace acccc {

/// Indented text that keeps its statements on the user's lines.
class Listing {
public:
  void line(const std::string &Line) {
    if (!Line.starts_with('#'))
      Text.append(size_t(2) * Depth, ' ');
    Text += Line + "\n";
    IsStated = false;
  }
  /// The next line stands for Where.
  void moveTo(const SourceSpan &Where) {
    if (Where.Line == 0 ||
        (Where.Line == Next.Line && Where.File == Next.File && IsStated))
      return;
    Text += "#line " + llvm::utostr(Where.Line);
    if (Where.File != Next.File) {
      Text += " \"";
      llvm::raw_string_ostream(Text).write_escaped(Where.File);
      Text += "\"";
    }
    Text += "\n";
    Next = Where;
    IsStated = true;
  }
  void open(const std::string &Head) {
    line(Head.empty() ? "{" : Head + " {");
    ++Depth;
  }
  void close() {
    --Depth;
    line("}");
  }
  void closeAndOpen(const std::string &Head) {
    --Depth;
    open("} " + Head);
  }

  std::string Text;

private:
  unsigned Depth = 0;
  SourceSpan Next;
  /// The text ends with the `#line` for Next.
  bool IsStated = false;
};

} // namespace acccc

#endif
