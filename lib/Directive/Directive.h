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
  enum Role : std::uint8_t {
    Variable,
    Condition,
    Integer,
    Width,
    Count,
    /// A name, declared as a `long` for the rest of its item.
    Iterator,
    /// A task's item up to the end of Tokens, with 0 for each subscript after
    /// its base. It only shows the type.
    Prefix,
  };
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

/// Data that a task names: `{([r][c]base)[i;n].field[j], i = 0;m}` in full.
struct TaskItem {
  struct Range {
    enum Form : std::uint8_t { Index, Length, LastIndex };
    Form Is = Index;
    /// Empty for an open bound. An Index has no Limit.
    OperandId Start;
    OperandId Limit;
  };
  struct Iterator {
    unsigned Name = 0;
    Range Values;
    OperandId Step;
    /// If not empty, it takes these in place of Values.
    std::vector<unsigned> List;
  };
  /// A subscript or, if it starts with `.` or `->`, the choice of a member.
  struct Step {
    TokenRange Tokens;
    bool IsMember = false;
    Range Subscript;
    /// The item as far as this step. Empty inside the shape, short of its last
    /// dimension.
    OperandId Result;
  };

  TokenRange Tokens;
  /// Outermost first.
  std::vector<Iterator> Iterators;
  std::vector<unsigned> Shape;
  /// All before the first section, or the pointer that has the shape.
  unsigned Base = 0;
  std::vector<Step> Steps;
  /// One past the last of its operands.
  unsigned EndOfOperands = 0;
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
  std::vector<TaskItem> TaskItems;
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
  Sentinel Family = Sentinel::Acc;
  std::vector<PragmaToken> Tokens;
  std::vector<Clause> Clauses;
  /// In the order written, but an item's iterators come before the rest of it.
  std::vector<Operand> Operands;
  Reading Bounds = Lengths;

  bool is(Parts Any) const { return (Spec->Is & Any) != 0; }
  /// The first clause of this kind, or null.
  const Clause *find(ClauseKind Kind) const;
  /// The tokens as the user spaced them.
  std::string textOf(TokenRange Range) const;
  /// The tokens with a space between any two, so that they lex the same again.
  std::string codeOf(TokenRange Range) const;
  /// An operand's code, in parentheses.
  std::string codeOfOperand(unsigned Id) const {
    return "(" + codeOf(Operands[Id].Tokens) + ")";
  }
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
