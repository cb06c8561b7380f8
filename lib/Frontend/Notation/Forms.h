#ifndef ACCCC_FRONTEND_NOTATION_FORMS_H
#define ACCCC_FRONTEND_NOTATION_FORMS_H

#include "Frontend/Notation/Notation.h"

#include "clang/AST/Expr.h"

namespace acccc::notation {

using Node = const clang::Expr *;
using Nodes = llvm::SmallVector<Node, 4>;

/// `Base[Index]`, built in or overloaded.
struct Subscript {
  Node Base = nullptr;
  Node Index = nullptr;
  /// Null for a plain subscript, which has none of the rest.
  const Triplet *Parts = nullptr;
  /// Null in `[:]`, and where the marker has broken up the start's tree, as in
  /// `[i & 3:n]`.
  Node Lower = nullptr;
  /// Null where the user gave none.
  Node Length = nullptr;
  Node Stride = nullptr;
};

/// A `__sec_` built-in.
struct BuiltIn {
  /// As in "__sec_reduce_add".
  llvm::StringRef Name;
  /// In the order of `acccc/notation.h`, where the section is always the last.
  Nodes Arguments;

  bool isReduction() const { return Name.starts_with("__sec_reduce"); }
  bool isPosition() const { return Name == "__sec_implicit_index"; }
  /// As in "add"; empty for `__sec_reduce` itself.
  llvm::StringRef operation() const {
    return Name.substr(llvm::StringRef("__sec_reduce_").size());
  }
};

/// `Target = Value`, or `+=` and its kin.
struct Assignment {
  Node Target;
  Node Value;
  llvm::StringRef Operator;
};

std::optional<Subscript> subscriptOf(Node E, const NotationReader &Tokens);
std::optional<BuiltIn> builtInOf(Node E, const NotationUnit &Unit);
std::optional<Assignment> assignmentOf(Node E);
/// What E assigns, increments or decrements; else null.
Node targetOf(Node E);

/// The operands that the user wrote, or that an implicit node converts.
Nodes operandsOf(Node E);
/// Without implicit nodes and parentheses, but for those of a built-in.
Node asWritten(Node E, const NotationUnit &Unit);
std::optional<std::int64_t> constantOf(Node E,
                                       const clang::ASTContext &Context);
/// The user's own characters, for a message.
std::string spellingOf(Node E, const NotationUnit &Unit);

} // namespace acccc::notation

#endif
