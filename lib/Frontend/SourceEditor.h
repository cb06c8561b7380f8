#ifndef ACCCC_FRONTEND_SOURCEEDITOR_H
#define ACCCC_FRONTEND_SOURCEEDITOR_H

#include "clang/Basic/SourceLocation.h"

#include <memory>
#include <string>
#include <vector>

namespace clang {
class Preprocessor;
} // namespace clang

namespace acccc {

/// A file of the second compile.
struct GeneratedFile {
  std::string Path;
  std::string Text;
};

/// Makes the text of the second compile from the user's files. A place is a
/// token that the parser saw, which may come from a macro or a header. Every
/// other token keeps its meaning and its line.
class SourceEditor {
public:
  /// Watches PP from now on; call it before the first token is read.
  explicit SourceEditor(clang::Preprocessor &PP);
  ~SourceEditor();

  /// Text is one line, and is taken as it is: the user's macros do not expand
  /// in it. It may hold _Pragma. Texts at one place stand in the order given.
  void insertBefore(clang::SourceLocation Token, std::string Text);
  void insertAfter(clang::SourceLocation Token, std::string Text);
  /// The `;` that follows Token, if the parser saw one next; else Token.
  clang::SourceLocation throughSemicolon(clang::SourceLocation Token) const;

  bool hasEdits() const;
  /// The main file comes first, and has Prelude before all of the user's text.
  std::vector<GeneratedFile> render(const std::string &Prelude) const;

private:
  class State;
  std::unique_ptr<State> Self;
};

} // namespace acccc

#endif
