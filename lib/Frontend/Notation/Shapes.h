#ifndef ACCCC_FRONTEND_NOTATION_SHAPES_H
#define ACCCC_FRONTEND_NOTATION_SHAPES_H

#include "Frontend/Notation/Forms.h"

#include <map>

namespace acccc::notation {

struct Extent {
  /// A triplet that gives the dimension.
  clang::SourceLocation Where;
  /// Its length, if that is a constant; never below 0.
  std::optional<std::int64_t> Count;
};

struct Shape {
  llvm::SmallVector<Extent, 2> Extents;
  /// It has a `__sec_implicit_index`, which adds no rank.
  bool UsesPosition = false;

  unsigned rank() const { return Extents.size(); }
  /// Whether it has a value for each element, not one for all.
  bool varies() const { return UsesPosition || !Extents.empty(); }
};

/// Works out the shapes of expressions, and reports those that do not fit.
class Shapes {
public:
  explicit Shapes(const NotationUnit &Unit) : Unit(Unit) {}

  const Shape &of(Node E);
  /// Whether S is an expression with a rank, or an `if` with such a condition.
  bool isArrayStatement(const clang::Stmt *S);
  /// Also checks what stands under a condition.
  Shape ofStatement(const clang::Stmt *S);

  /// The expressions of an array statement, in order.
  static Nodes expressionsOf(const clang::Stmt *S);
  /// Visits the nodes of E that vary, and their operands that do not. The parts
  /// of triplets are left out.
  void forEachPart(Node E, llvm::function_ref<void(Node)> Visit);

  const NotationUnit &Unit;

private:
  Shape compute(Node E);
  Shape ofSubscript(const Subscript &S);
  Shape ofBuiltIn(const BuiltIn &B);
  void checkReduction(const BuiltIn &B);
  void checkParts(const Subscript &S);
  std::optional<std::int64_t> wholeLength(const Subscript &S);
  void join(Shape &Into, const Shape &Other);
  void addMasked(const clang::Stmt *S, Shape &Mask);

  std::map<Node, Shape> Known;
};

} // namespace acccc::notation

#endif
