#ifndef ACCCC_PLAN_DEVICE_GROUPS_TILESHAPE_H
#define ACCCC_PLAN_DEVICE_GROUPS_TILESHAPE_H

#include "Plan/Device/Grid.h"
#include "Plan/Device/Groups/Accumulation.h"

namespace acccc {

/// The sizes of one kernel of a product.
struct TileShape {
  struct Side {
    std::int64_t Threads = 1;
    /// The points of each.
    std::int64_t Points = 1;
    /// How many of those are neighbours in shared memory, for one wide load.
    std::int64_t Pack = 1;

    std::int64_t length() const { return Threads * Points; }
    bool operator==(const Side &) const = default;
  };
  Side Rows;
  Side Columns;
  /// The iterations in a slice.
  std::int64_t Depth = 1;
  /// The blocks that a multiprocessor should hold; 0 leaves that to nvcc.
  std::int64_t Resident = 0;
  /// A block has so many times the threads of its sides. The others only fetch.
  std::int64_t Crews = 1;

  const Side &sideOf(const Accumulation::Operand &X) const {
    return X.IsOfColumn ? Columns : Rows;
  }
  std::int64_t threads() const {
    return Rows.Threads * Columns.Threads * Crews;
  }
  /// The elements from one iteration to the next in X's shared memory.
  std::int64_t pitchOf(const Accumulation::Operand &X) const;
  /// That holds two slices: one is filled while the other is used.
  std::int64_t bytesOf(const Accumulation::Operand &X) const;
};

/// The shapes to choose from at run time, the largest first. There are none if
/// the result is surely too thin, or the operands have no room.
std::vector<TileShape> chooseShapes(llvm::ArrayRef<Accumulation> Loops,
                                    const Spread &Nests, const Grid &G,
                                    const PlanOptions &Options);

void shapeBlocks(const TileShape &Shape, Grid &G);

/// Whether G is large enough for Shape, so that no smaller one would do better.
Expr suits(const TileShape &Shape, const Grid &G, const PlanOptions &Options);

/// Whether a plain kernel would do better than any of the shapes.
Expr prefersPlain(llvm::ArrayRef<Accumulation> Loops, const Grid &G,
                  const PlanOptions &Options);

} // namespace acccc

#endif
