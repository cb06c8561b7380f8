#ifndef ACCCC_FRONTEND_TUNING_READER_H
#define ACCCC_FRONTEND_TUNING_READER_H

#include "Directive/Tuning.h"
#include "Frontend/Diagnoser.h"

#include "clang/Lex/Token.h"

namespace clang {
class CompilerInstance;
class Preprocessor;
} // namespace clang

namespace acccc {

/// A well-formed tuning pragma of the user's text.
struct PlacedTuning {
  TuningPragma Syntax;
  /// With the end of the line.
  std::vector<clang::Token> Tokens;
  /// The first token after it that is not a pragma's.
  clang::SourceLocation Before;
  /// It names a template's parameter, whose value is not known yet.
  bool IsDependent = false;
};

/// Reads Intel's pragmas for loops. The parser sees nothing of them, so they
/// mix freely with other pragmas.
class TuningReader {
public:
  /// Call before the first token is read.
  TuningReader(clang::CompilerInstance &CI, Diagnoser &Diags);

  /// Call with each token on its way to the parser.
  void see(const clang::Token &T);
  llvm::ArrayRef<PlacedTuning> pragmas() const { return Pragmas; }

private:
  class Handler;

  void read(const clang::Token &Name);
  std::optional<std::int64_t> valueOf(llvm::StringRef Name, PlacedTuning &In);

  clang::CompilerInstance &CI;
  Diagnoser &Diags;
  std::vector<PlacedTuning> Pragmas;
  /// How many of them know what follows.
  size_t Placed = 0;
  bool InOpenMP = false;
};

/// Adds the rest of the tuning pragma whose name is in Words, with its end.
/// Macros expand, but not those that are named like its keywords.
void lexTuningPragma(clang::Preprocessor &PP, std::vector<clang::Token> &Words);

} // namespace acccc

#endif
