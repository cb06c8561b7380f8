#ifndef ACCCC_PLAN_DEVICE_GROUPS_ACCUMULATION_H
#define ACCCC_PLAN_DEVICE_GROUPS_ACCUMULATION_H

#include "Plan/Device/Groups/Spread.h"

namespace acccc {

/// The inner loop of a matrix product, or of anything that reads as one does.
/// The grid's last two dimensions are its rows and its columns. A matrix-vector
/// product has only columns.
struct Accumulation {
  /// A value that all points of a row, or of a column, use in an iteration.
  struct Operand {
    Expr Value;
    Var Name;
    bool IsOfColumn;
    /// Its memory is closer along the inner loop than along the grid.
    bool IsAlongLoop;
    /// One of its loads.
    const Reference *Source;
  };
  /// Memory of one point, which a variable stands for during the loop.
  struct Element {
    Expr Load;
    Var Name;
    /// Null if it is only read.
    std::shared_ptr<const Reference> Store;
  };

  const AffineLoop *Loop;
  /// The sum's other loops, outermost first, without their bodies.
  Block Around;
  /// Null if the bounds depend on the grid, as with a triangular operand.
  Expr Begin;
  Expr End;
  /// Then these are all that constrain the counter, and those of them that each
  /// point has to test.
  Facts Limits;
  Facts Ties;
  std::vector<Operand> Operands;
  std::vector<Element> Elements;
  /// One iteration. It uses no memory and cannot trap, so it may also run for
  /// points that have none.
  Block Update;
  /// The points that run the loop.
  Condition Points;
  /// The iterations that some point of a row has, and those of a column.
  /// Each has one piece.
  Condition RowRuns;
  Condition ColumnRuns;
  /// A point that does not run the loop still uses a variable that it assigns.
  bool NeedsCopies = false;
  /// Some of the loads above are made only if the data says so in the source.
  bool IsSpeculative = false;
};

/// Roughly the instructions of one iteration at one point.
std::int64_t operationsOf(const Accumulation &A);

/// A quick test, which needs no dependences: whether each inner loop reads one
/// array along the rows only and another along the columns only; or a vector,
/// and a matrix whose neighbours belong to different points.
bool looksLikeProduct(const Spread &Nests);

/// Gives nothing if the members in First's inner loop do not have that form.
std::optional<Accumulation> findAccumulation(const Spread &Nests,
                                             const Spread::Member &First,
                                             VariablePool &Variables);

} // namespace acccc

#endif
