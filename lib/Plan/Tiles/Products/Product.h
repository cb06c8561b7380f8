#ifndef ACCCC_PLAN_TILES_PRODUCTS_PRODUCT_H
#define ACCCC_PLAN_TILES_PRODUCTS_PRODUCT_H

#include "Analysis/Affine/AffineNest.h"
#include "Plan/Planning.h"

namespace acccc {

/// What a product does to one element in one step, with no memory and no
/// complex numbers left in it.
struct Formula {
  struct Operand {
    Var Name;
    Expr Value;
    /// Its memory runs along the steps, and not across them.
    bool RunsAlongSum = false;
  };
  /// A number in memory that the steps update.
  struct Total {
    Var Name;
    Expr Address;
    std::shared_ptr<const Reference> Source;
    /// If set, its value before the first step, which memory then lacks.
    Expr Start;
  };
  /// The largest expressions that do not change along a row, or down a column.
  std::vector<Operand> OfRows;
  std::vector<Operand> OfLanes;
  std::vector<Total> Totals;
  /// Assignments that read those names.
  Block Step;
  /// If set, the steps start from zero, and the total gains their sum times
  /// this.
  Expr Scale;
  bool PartsTerms = false;
  /// Step is the statement's equal unless it ends in a NaN: C's product of
  /// complex numbers then looks for infinities.
  bool DoubtsNaN = false;
};

/// What a product's elements go through before and after their steps.
struct Ends {
  Block Before;
  Block After;
  /// Bounds on the counters that are summed over, and on no others.
  Facts Steps;
  /// Expanded scalars that need cells for one tile only.
  std::vector<Expansion> Cells;
};

/// A statement that updates an element with values of its row and values of its
/// column, as a matrix product does. Its operators are free.
struct Product {
  /// The depths of three of its loops. The element stays where it is along Sum,
  /// and along no loop inside that. Vectors lie along Lane.
  size_t Row = 0;
  size_t Lane = 0;
  size_t Sum = 0;
  /// All the loops along which the element stays, outermost first.
  std::vector<size_t> Sums;
  /// The statement, and what it comes to.
  Block Update;
  /// If set, it stores only a value that compares so with the old one. Any
  /// other element may be in read-only memory.
  std::optional<Op> Improves;
  Formula Form;
  Ends Around;

  /// A register tile has Rows times Vectors of each total, of Lanes lanes.
  std::int64_t Rows = 0;
  std::int64_t Vectors = 0;
  std::int64_t Lanes = 0;
  /// The most iterations along Row, Sum and Lane in a tile.
  std::int64_t Height = 0;
  std::int64_t Depth = 0;
  std::int64_t Breadth = 0;
  /// The rows that are copied at once, unless they run along the steps.
  std::int64_t BlockRows = 0;

  std::int64_t width() const { return Vectors * Lanes; }
};

std::optional<Product> productOf(const Statement &S, Planning &P);

/// The innermost of the loops that repeat the product on other elements; or
/// null.
const AffineLoop *batchOf(const Product &Shape, const Statement &S);

} // namespace acccc

#endif
