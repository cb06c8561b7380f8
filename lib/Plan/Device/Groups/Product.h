#ifndef ACCCC_PLAN_DEVICE_GROUPS_PRODUCT_H
#define ACCCC_PLAN_DEVICE_GROUPS_PRODUCT_H

#include "Plan/Device/Addresses.h"
#include "Plan/Device/Groups/TileShape.h"

namespace acccc {

/// Nests with accumulations, in tiles. A block takes a box of rows and columns,
/// and goes through each accumulation in slices, with the operands of a slice
/// in shared memory. A thread has several points, whose sums are in registers.
/// Each point keeps the order of its operations.
struct TiledProduct {
  std::vector<Accumulation> Loops;
  /// Each gets a kernel. The first that suits the sizes runs, or else the last.
  std::vector<TileShape> Shapes;
};

/// Gives nothing unless each inner loop is an accumulation, with room for its
/// operands.
std::optional<TiledProduct> findProduct(const Spread &Nests, const Grid &G,
                                        Planning &P);

/// Gives all the code of a box. G's blocks have that shape.
BoxCode runProduct(const TiledProduct &Tiles, const TileShape &Shape,
                   const Spread &Nests, const Grid &G, Addresses &Memory,
                   VariablePool &Variables);

} // namespace acccc

#endif
