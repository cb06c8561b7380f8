#ifndef ACCCC_FRONTEND_SOURCEEDITOR_H
#define ACCCC_FRONTEND_SOURCEEDITOR_H

#include "clang/Basic/FileEntry.h"
#include "clang/Basic/SourceLocation.h"
#include "clang/Lex/Token.h"

#include <functional>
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
  /// Watcher sees each token on its way to the parser, and may put another in
  /// its place. The editor knows only the original.
  void addWatcher(std::function<void(clang::Token &)> Watcher);

  /// Text is one line, and is taken as it is: the user's macros do not expand
  /// in it. It may hold _Pragma. Texts at one place stand in the order given.
  /// A loop keeps its hints, such as `#pragma unroll`, next to it.
  void insertBefore(clang::SourceLocation Token, const std::string &Text);
  void insertAfter(clang::SourceLocation Token, const std::string &Text);
  /// Before goes after all that is ahead of First so far, and After ahead of
  /// what is inserted after Last. The pairs nest; of two with the same First,
  /// the earlier call is outside.
  void surround(clang::SourceLocation First, clang::SourceLocation Last,
                const std::string &Before, const std::string &After);
  /// Text takes the place of these tokens. What is inserted among them stays.
  void replace(clang::SourceRange Tokens, const std::string &Text);
  /// Keeps the pragma whose `#` or `_Pragma` is there from the second compile.
  void dropPragma(clang::SourceLocation Introducer);
  /// The inserted text creates tasks or waits for them, and needs Header, as in
  /// "acccc/tasks.h".
  void useTasks(const std::string &Header = "acccc/outlining.h");
  bool usesTasks() const;

  /// The tokens that the parser saw, from the first to the last.
  std::vector<clang::Token> tokensIn(clang::SourceRange Tokens) const;
  /// The same, as one line that can be inserted.
  std::string textOf(clang::SourceRange Tokens) const;
  /// The token that the parser saw after or before this one.
  clang::Token next(clang::SourceLocation Token) const;
  clang::Token previous(clang::SourceLocation Token) const;
  /// The `;` that follows Token, if the parser saw one next; else Token.
  clang::SourceLocation throughSemicolon(clang::SourceLocation Token) const;

  bool hasEdits() const;
  /// No macro of the user's reaches Generated, which goes into the prelude.
  EditedSource render(const std::string &Generated) const;
  /// The edits and no other change, for a parse that starts afresh.
  EditedSource renderEditsAlone() const;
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
