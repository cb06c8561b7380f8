#ifndef ACCCC_PLAN_TILES_WHOLEVECTORS_H
#define ACCCC_PLAN_TILES_WHOLEVECTORS_H

#include "Plan/Tiles/Tiler.h"

namespace acccc {

/// The parallel Loop, which holds G's statements, with aligned stores and no
/// scalar iterations at its ends: the first and the last vector overlap their
/// neighbours. The rows of a tile are too short to pay for a remainder. Gives
/// nothing unless the body is straight, and its accesses contiguous.
std::optional<Block> inWholeVectors(const Stmt &Loop, const DependenceGraph &G,
                                    Tiler &T);

} // namespace acccc

#endif
