#ifndef ACCCC_PLAN_TILES_DIAGONALS_H
#define ACCCC_PLAN_TILES_DIAGONALS_H

#include "Plan/Tiles/Tiler.h"

namespace acccc {

/// G has one part, whose open loops are at these two depths. If each iteration
/// of a row waits for the one before, has several rows go forward at once, each
/// a little behind the one above.
std::optional<Block> planDiagonals(const DependenceGraph &G, size_t Row,
                                   size_t Column, const Polyhedra &Context,
                                   Tiler &T);

} // namespace acccc

#endif
