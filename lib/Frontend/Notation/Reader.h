#ifndef ACCCC_FRONTEND_NOTATION_READER_H
#define ACCCC_FRONTEND_NOTATION_READER_H

#include "Frontend/Diagnoser.h"

#include "clang/Lex/Token.h"
#include "llvm/ADT/DenseSet.h"
#include "llvm/ADT/MapVector.h"

namespace clang {
class Preprocessor;
} // namespace clang

namespace acccc {

/// The tokens of `[lower:length:stride]`.
struct Triplet {
  clang::SourceLocation Open;
  clang::SourceLocation Close;
  llvm::SmallVector<clang::SourceLocation, 2> Colons;
  /// The place of the tokens that stand in for the colons.
  clang::SourceLocation Glue;
  /// It is `[:]`.
  bool IsWhole = false;
};

/// Clang's parser knows no sections. This follows the tokens on their way to
/// it, and makes `a[lower:length:stride]` into the valid
/// `a[lower + __acccc_section(0, (length), (stride))]`, which has the type of
/// one element. The user's tokens keep their places.
///
/// The `__sec_` built-ins are macros of `acccc/notation.h`, which mark their
/// arguments likewise.
class NotationReader {
public:
  /// Unless IsEnabled, it changes nothing, and only explains a failed parse.
  NotationReader(clang::Preprocessor &PP, Diagnoser &Diags, bool IsEnabled);

  /// Call with each token. It may be replaced.
  void see(clang::Token &T);

  /// Once true, the syntax tree holds markers and must not be compiled.
  bool sawNotation() const { return HasMarkers; }

  /// By the place of `]`.
  const llvm::MapVector<clang::SourceLocation, Triplet> &triplets() const {
    return Triplets;
  }
  /// The first token inside the parentheses of each built-in.
  const llvm::DenseSet<clang::SourceLocation> &builtIns() const {
    return BuiltIns;
  }
  /// The first of the tuning pragmas just before a token; invalid if none.
  clang::SourceLocation pragmaBefore(clang::SourceLocation Token) const {
    return Tuned.lookup(Token);
  }

private:
  class PragmaSpotter;

  struct Bracket {
    clang::tok::TokenKind Closer;
    bool MayBeSection = false;
    bool HasShift = false;
    /// Those whose `:` is yet to come.
    unsigned Questions = 0;
    unsigned EmptyParts = 0;
    Triplet Parts;
  };

  void explainFailure();
  void followBrackets(clang::Token &T);
  void seeColon(clang::Token &T, Bracket &In);
  void closeSection(clang::Token &T, Bracket &In);
  void putLoopBefore(clang::Token &T);
  std::vector<clang::Token>
  glue(clang::SourceLocation Where,
       std::initializer_list<clang::tok::TokenKind> Kinds) const;
  std::vector<clang::Token> endOfPart(Bracket &In) const;

  clang::Preprocessor &PP;
  Diagnoser &Diags;
  bool IsEnabled;
  bool HasMarkers = false;
  bool SawColon = false;
  bool InOpenMP = false;
  bool HintNeedsLoop = false;
  clang::tok::TokenKind Previous = clang::tok::unknown;
  std::vector<Bracket> Brackets;
  llvm::MapVector<clang::SourceLocation, Triplet> Triplets;
  llvm::DenseSet<clang::SourceLocation> BuiltIns;
  clang::SourceLocation PendingPragma;
  llvm::DenseMap<clang::SourceLocation, clang::SourceLocation> Tuned;
  /// The first colon that the flag would have made a section's.
  clang::SourceLocation Unread;
};

} // namespace acccc

#endif
