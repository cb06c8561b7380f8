#ifndef ACCCC_FRONTEND_SOURCEEDITOR_H
#define ACCCC_FRONTEND_SOURCEEDITOR_H

#include "clang/Basic/FileEntry.h"
#include "clang/Basic/SourceLocation.h"

#include <memory>
#include <string>
#include <vector>

namespace clang {
class Preprocessor;
} // namespace clang

namespace acccc {

/// What the second compile reads in place of one of the user's files.
struct EditedFile {
  clang::FileEntryRef Entry;
  std::string Text;
};

/// The text of the second compile.
struct EditedSource {
  /// Goes before all of the user's text, that of -include too. Empty if nothing
  /// is generated.
  std::string Prelude;
  std::vector<EditedFile> Files;
};

/// Makes the text of the second compile from the user's files. A place is a
/// token that the parser saw, which may come from a macro or a header. Every
/// other token keeps its meaning and its line.
class SourceEditor {
public:
  explicit SourceEditor(clang::Preprocessor &PP);
  ~SourceEditor();

  /// Call it before the first token is read, and after every preprocessor
  /// callback that takes tokens is installed.
  void startWatching();

  /// Text is one line, and is taken as it is: the user's macros do not expand
  /// in it. It may hold _Pragma. Texts at one place stand in the order given.
  /// A loop keeps its hints, such as `#pragma unroll`, next to it.
  void insertBefore(clang::SourceLocation Token, const std::string &Text);
  void insertAfter(clang::SourceLocation Token, const std::string &Text);
  /// The `;` that follows Token, if the parser saw one next; else Token.
  clang::SourceLocation throughSemicolon(clang::SourceLocation Token) const;

  bool hasEdits() const;
  /// No macro of the user's reaches Generated, which goes into the prelude.
  EditedSource render(const std::string &Generated) const;
  /// The program as the user wrote it.
  EditedSource renderUnedited() const;
  /// The edited program as one file, which needs only system headers.
  std::string renderAsOneFile(const std::string &Generated) const;

private:
  class State;
  std::unique_ptr<State> Self;
};

} // namespace acccc

#endif
