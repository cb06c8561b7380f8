#ifndef ACCCC_PLAN_TILES_PRODUCTS_REGISTERTILE_H
#define ACCCC_PLAN_TILES_PRODUCTS_REGISTERTILE_H

#include "Plan/Tiles/Products/Product.h"
#include "Plan/Tiles/Tiler.h"

namespace acccc {

/// Runs G's one part a register tile at a time. Only the product's three
/// counters are open, and they span no more than its panels hold. Gives nothing
/// if the dependences or the shape of the instances stand in the way.
std::optional<Block> planRegisterTiles(const DependenceGraph &G,
                                       const Product &Shape,
                                       const Polyhedra &Context, Tiler &T);

} // namespace acccc

#endif
