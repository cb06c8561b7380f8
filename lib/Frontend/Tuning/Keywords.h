#ifndef ACCCC_FRONTEND_TUNING_KEYWORDS_H
#define ACCCC_FRONTEND_TUNING_KEYWORDS_H

#include "Frontend/SourceEditor.h"

namespace acccc {

/// Gives Clang's spelling to what Intel's compiler had built in: `__assume`,
/// `__assume_aligned`, the attribute `vector`, and after <malloc.h>,
/// `_mm_malloc` and `_mm_free`. Unlike a macro or a declaration, this leaves a
/// program free to define any of them.
class IntelKeywords {
public:
  explicit IntelKeywords(clang::Preprocessor &PP);

  /// Call with each token on its way to the parser, after other watchers.
  void see(clang::Token &T);
  /// Makes the same changes for the second compile.
  void apply(SourceEditor &Editor) const;

private:
  struct Builtin {
    const clang::IdentifierInfo *Name;
    clang::IdentifierInfo *Replacement;
    /// The program has declared it.
    bool IsOwn = false;
  };

  void seeName(clang::Token &T, Builtin &Name);
  void seeInAttribute(clang::Token &T);

  clang::Preprocessor &PP;
  std::vector<Builtin> Builtins;
  clang::tok::TokenKind Previous = clang::tok::unknown;

  /// The `__attribute__` or `__declspec` whose parentheses are open.
  clang::SourceLocation Attribute;
  unsigned Depth = 0;
  /// The depth at which its list stands.
  unsigned ListDepth = 0;
  bool InVector = false;

  std::vector<std::pair<clang::SourceLocation, std::string>> Replaced;
  std::vector<clang::SourceLocation> Inlined;
};

} // namespace acccc

#endif
