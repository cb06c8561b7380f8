#ifndef ACCCC_DIRECTIVE_TUNING_H
#define ACCCC_DIRECTIVE_TUNING_H

#include "Directive/Parser.h"

namespace acccc {

/// One of Intel's pragmas for loops, such as `vector always assert`.
struct TuningPragma {
  struct Request {
    LoopControl Control;
    /// As remarks show it.
    std::string Text;
    unsigned Token = 0;
    /// It is an error if the loop gets no vectors.
    bool Asserts = false;
  };
  /// A name in a clause of `simd`.
  struct Variable {
    std::string Name;
    unsigned Token = 0;
    bool IsPrivate = false;
  };
  std::vector<Request> Requests;
  std::vector<Variable> Variables;
  /// Words that Intel's compiler knew, and that change nothing here.
  std::vector<unsigned> Unused;
};

/// The words after `#pragma` that start one.
llvm::ArrayRef<llvm::StringRef> tuningPragmaNames();
/// Whether the pragma Name has this word, which a macro must then not replace.
bool isTuningKeyword(llvm::StringRef Name, llvm::StringRef Word);

/// The value of a named constant, if it is one.
using ConstantLookup =
    llvm::function_ref<std::optional<std::int64_t>(llvm::StringRef)>;

/// Tokens start with the pragma's name.
std::variant<TuningPragma, SyntaxError>
parseTuning(std::vector<PragmaToken> Tokens, ConstantLookup ValueOf);

} // namespace acccc

#endif
