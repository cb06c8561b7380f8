#ifndef ACCCC_FRONTEND_NOTATION_REWRITES_H
#define ACCCC_FRONTEND_NOTATION_REWRITES_H

#include "Frontend/SourceEditor.h"

#include "llvm/ADT/MapVector.h"

namespace acccc::notation {

/// Edits that nest: the text of a range includes the edits made in it so far,
/// and can move elsewhere.
class Rewrites {
public:
  explicit Rewrites(SourceEditor &Editor) : Editor(Editor) {}

  std::string textOf(clang::SourceRange Tokens) const;
  void replace(clang::SourceRange Tokens, const std::string &Text);
  void surround(clang::SourceRange Tokens, const std::string &Before,
                const std::string &After);
  /// Hands them all to the editor.
  void commit() const;

private:
  SourceEditor &Editor;
  /// What stands in place of each edited token.
  llvm::MapVector<clang::SourceLocation, std::string> Texts;
};

/// Text with To in place of each From.
std::string substitute(llvm::StringRef Text, llvm::StringRef From,
                       llvm::StringRef To);

} // namespace acccc::notation

#endif
