#ifndef ACCCC_DIRECTIVE_SCANNER_H
#define ACCCC_DIRECTIVE_SCANNER_H

#include "Directive/Parser.h"

#include "llvm/ADT/SmallVector.h"

namespace acccc {

/// A directive in the making, with what all parts of its parser ask of its
/// tokens. A step that gives false has recorded an error.
struct Scanner {
  using Words = llvm::SmallVector<llvm::StringRef>;

  Scanner(Sentinel Family, std::vector<PragmaToken> Tokens)
      : D{.Family = Family, .Tokens = std::move(Tokens)} {}

  static Words wordsOf(llvm::StringRef List);
  static std::string quoted(llvm::StringRef Text) {
    return "'" + Text.str() + "'";
  }
  /// The candidate that Word is a likely misspelling of, if any.
  static llvm::StringRef nearest(llvm::StringRef Word,
                                 llvm::ArrayRef<llvm::StringRef> Candidates);

  unsigned size() const { return D.Tokens.size(); }
  llvm::StringRef text(unsigned At) const {
    return At < size() ? llvm::StringRef(D.Tokens[At].Text) : llvm::StringRef();
  }
  bool isWord(unsigned At) const { return At < size() && D.Tokens[At].IsWord; }

  bool fail(unsigned At, std::string Message);
  bool failUnknown(unsigned At, llvm::StringRef What,
                   llvm::ArrayRef<llvm::StringRef> Known);

  /// Fills Closer, which all below rely on.
  bool matchBrackets();
  /// The first Separator outside brackets and `? :`, else the range's end.
  unsigned find(TokenRange Range, llvm::StringRef Separator) const;
  /// At its commas.
  std::vector<TokenRange> split(TokenRange Range) const;
  TokenRange inside(unsigned Bracket) const {
    return {Bracket + 1, Closer[Bracket]};
  }
  bool addOperand(Operand::Role Use, TokenRange Range, OperandId &Id);

  Directive D;
  SyntaxError Error;
  /// For an opening bracket, its closing one; for any other token, itself.
  std::vector<unsigned> Closer;
};

} // namespace acccc

#endif
