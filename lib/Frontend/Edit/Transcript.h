#ifndef ACCCC_FRONTEND_EDIT_TRANSCRIPT_H
#define ACCCC_FRONTEND_EDIT_TRANSCRIPT_H

#include "clang/Basic/FileEntry.h"
#include "clang/Lex/Token.h"

#include <deque>
#include <map>
#include <string>
#include <vector>

namespace clang {
class Preprocessor;
} // namespace clang

namespace acccc {

/// What the preprocessor did during the first parse.
struct Transcript {
  struct Pragma {
    /// Where the words after `#pragma`, or in the string of `_Pragma`, start.
    clang::SourceLocation Words;
    bool IsOperator = false;
    /// Such as `unroll`: nothing may come between it and its loop.
    bool IsLoopHint = false;
  };

  struct Inclusion {
    clang::FileEntryRef Entry;
    /// Invalid if a guard or `#pragma once` kept the file out.
    clang::FileID File;
    /// The `#` of the directive; invalid for the main file.
    clang::SourceLocation Hash;
  };

  struct CommandLineMacro {
    std::string Name;
    /// A `#define` or `#undef` line with the same effect.
    std::string Directive;
  };

  /// The tokens that the parser saw, and a blank one for each pragma.
  std::deque<clang::Token> Tokens;
  /// By position in Tokens.
  std::map<std::size_t, Pragma> Pragmas;
  std::vector<Inclusion> Inclusions;
  /// From -D, -U and -imacros, in order.
  std::vector<CommandLineMacro> Macros;
  /// Invocations whose name comes from a macro and whose `)` does not.
  std::vector<clang::SourceRange> Tails;
  std::vector<clang::SourceLocation> CounterUses;
};

/// Fills Log while PP runs. Pragmas are read before their handlers move on, so
/// no callback that takes tokens may be added after this call.
void recordDirectives(clang::Preprocessor &PP, Transcript &Log);
/// Call with each token on its way to the parser.
void recordToken(const clang::Token &Tok, Transcript &Log);

} // namespace acccc

#endif
