#ifndef ACCCC_PLAN_TILES_PRODUCTS_TOTALS_H
#define ACCCC_PLAN_TILES_PRODUCTS_TOTALS_H

#include "Plan/Tiles/Products/Kernel.h"
#include "Plan/Tiles/Products/Lines.h"

namespace acccc {

/// The instances that one call of a kernel runs.
struct Piece {
  Stretch Rows;
  /// Whole vectors.
  Stretch Lanes;
  Stretch Steps;
  /// Which of those elements there are.
  Facts Exists;
  /// These are the elements' first steps, so totals that have a start take it.
  Expr AreFirst;
};

/// Completes Call and makes it. Totals that the edge cuts, or that do not lie
/// side by side, are worked on in a copy.
Block planPiece(const Piece &Here, const Product &Shape, KernelCall Call,
                Tiler &T);

} // namespace acccc

#endif
