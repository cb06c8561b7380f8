#ifndef ACCCC_DIRECTIVE_DIRECTIVE_H
#define ACCCC_DIRECTIVE_DIRECTIVE_H

#include "Directive/Grammar.h"

namespace acccc {

/// A token of a pragma, after macro expansion.
struct PragmaToken {
  std::string Text;
  /// An identifier or a keyword.
  bool IsWord = false;
  bool FollowsSpace = false;
};

/// Indices into a pragma's tokens. End is one past the last.
struct TokenRange {
  unsigned Begin = 0;
  unsigned End = 0;

  bool empty() const { return Begin == End; }
};

/// A plain expression of the host language, for the front end to type-check.
struct Operand {
  enum Role : std::uint8_t { Variable, Condition, Integer, Width, Count };
  Role Use;
  TokenRange Tokens;
};

/// An index into a directive's operands; empty where none is written.
using OperandId = std::optional<unsigned>;

/// A variable or array section.
struct Item {
  struct Dimension {
    OperandId Start;
    OperandId Limit;
    /// Limit is the last index, not a length.
    bool IsInclusive = false;
  };
  unsigned Base = 0;
  std::vector<Dimension> Dimensions;
};

struct Clause {
  struct Value {
    /// The `static` of `gang(static: 4)`.
    std::string Label;
    /// Empty for `*`.
    OperandId Id;
  };

  const ClauseSpec *Spec = nullptr;
  TokenRange Tokens;
  std::vector<Item> Items;
  std::vector<Value> Values;
  /// The names, the modifiers of a section list, or a reduction's operator.
  std::vector<std::string> Words;
  /// The index of the `device_type` clause that governs this one.
  std::optional<unsigned> DeviceType;
};

/// A directive of any dialect.
struct Directive {
  /// What the second bound of its sections is. `update` is in both dialects,
  /// and takes lengths unless the directives around it say otherwise.
  enum Reading : std::uint8_t { Lengths, LastIndices, Either };

  const DirectiveSpec *Spec = nullptr;
  std::vector<PragmaToken> Tokens;
  std::vector<Clause> Clauses;
  /// In the order written.
  std::vector<Operand> Operands;
  Reading Bounds = Lengths;

  bool is(Parts Any) const { return (Spec->Is & Any) != 0; }
  /// The first clause of this kind, or null.
  const Clause *find(ClauseKind Kind) const;
  /// The tokens as the user spaced them.
  std::string textOf(TokenRange Range) const;
  /// The tokens with a space between any two, so that they lex the same again.
  std::string codeOf(TokenRange Range) const;
  /// The parentheses of a clause whose name is one word, and what is in them.
  std::string argumentOf(const Clause &C) const {
    return codeOf({C.Tokens.Begin + 1, C.Tokens.End});
  }
  /// Whether C counts on a device that answers to any of Names.
  bool appliesTo(const Clause &C, llvm::ArrayRef<llvm::StringRef> Names) const;
  bool appliesToDevice(const Clause &C) const {
    return appliesTo(C, {"nvidia", "tesla"});
  }
};

} // namespace acccc

#endif
