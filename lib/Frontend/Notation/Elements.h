#ifndef ACCCC_FRONTEND_NOTATION_ELEMENTS_H
#define ACCCC_FRONTEND_NOTATION_ELEMENTS_H

#include "Frontend/Notation/Rewrites.h"
#include "Frontend/Notation/Steadiness.h"
#include "Frontend/Notation/Study.h"

namespace acccc::notation {

/// What the lowering of one translation unit shares.
struct Lowering {
  const NotationUnit &Unit;
  Shapes All{Unit};
  Rewrites Text{Unit.Editor};
  Steadiness Steady{Unit.Context};
  /// The notation that has been dealt with, by its last token.
  llvm::DenseSet<clang::SourceLocation> Done;
  /// The loops of the reductions that run ahead of each statement.
  std::map<const clang::Stmt *, std::string> Ahead;
  unsigned Names = 0;

  bool isCXX() const;
  /// No name is the start of another.
  std::string newName(llvm::StringRef Stem);
};

/// Rewrites the expressions of one statement or reduction, so that they speak
/// of the element at its counters. What has no rank moves to the prologue.
class Elements {
public:
  Elements(Lowering &L, const Shape &Whole, const Facts &Known);

  void rewriteStatement(const clang::Stmt *S);
  /// Gives the new text.
  std::string rewrite(Node E);
  /// The same, for an object or a function that has no rank.
  std::string rewritePlace(Node E);

  /// Adds a typedef to the prologue: the unqualified type of rewritten text.
  std::string typeOf(const std::string &Element);
  /// Adds a variable to the prologue, and gives its name.
  std::string declare(const std::string &Type, const std::string &Value);
  /// The head of the loop over one dimension.
  std::string loop(unsigned Dimension) const;

  std::string Prologue;
  std::vector<std::string> Counters;
  std::vector<std::string> Lengths;

private:
  /// First is the dimension of the statement with which those of E start.
  void element(Node E, unsigned First);
  void operands(Node E, unsigned First);
  void subscript(Node E, const Subscript &S, unsigned First);
  void builtIn(Node E, const BuiltIn &B, unsigned First);
  void place(Node E, unsigned First);
  void scalar(Node E);
  void hoist(Node E, bool ByReference);
  std::string integer(Node E, clang::SourceRange Tokens);
  void measure(const Subscript &S, unsigned Dimension);
  /// Runs Rewrite for what is evaluated only if Condition is Truth.
  void under(Node Condition, bool Truth, llvm::function_ref<void()> Rewrite);
  std::string guarded(const std::string &Value, const std::string &Type) const;
  std::string atStart(std::string Element) const;
  std::string textOf(Node E) const;
  bool isSteady(Node E) const;

  Lowering &L;
  const Facts &Known;
  /// The conditions with no rank around what is being rewritten.
  std::vector<std::string> Guards;
};

} // namespace acccc::notation

#endif
