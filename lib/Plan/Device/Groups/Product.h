#ifndef ACCCC_PLAN_DEVICE_GROUPS_PRODUCT_H
#define ACCCC_PLAN_DEVICE_GROUPS_PRODUCT_H

#include "Plan/Device/Grid.h"
#include "Plan/Device/Groups/Accumulation.h"

namespace acccc {

/// With fewer rows or columns, most of a tile's work would be for nothing.
constexpr std::int64_t LeastProductSide = 32;

/// Nests with accumulations, in tiles. A block takes a box of rows and columns,
/// and goes through each accumulation in slices, with the operands of a slice
/// in shared memory. A thread has several points, whose sums are in registers.
/// Each point keeps the order of its operations.
struct Product {
  struct Side {
    std::int64_t Threads = 1;
    /// The points of each.
    std::int64_t Points = 1;

    std::int64_t length() const { return Threads * Points; }
  };
  std::vector<Accumulation> Loops;
  Side Rows;
  Side Columns;
  /// The iterations in a slice.
  std::int64_t Depth = 1;

  const Side &sideOf(const Accumulation::Operand &X) const {
    return X.IsOfColumn ? Columns : Rows;
  }
};

/// Gives nothing unless each inner loop is an accumulation, with room for its
/// operands.
std::optional<Product> findProduct(const Spread &Nests, const Grid &G,
                                   Planning &P);

/// Shapes G's blocks, and gives all the code of a box.
BoxCode runProduct(const Product &Tiles, const Spread &Nests, Grid &G,
                   VariablePool &Variables);

} // namespace acccc

#endif
