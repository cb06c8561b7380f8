#ifndef ACCCC_PLAN_TILES_TILE_H
#define ACCCC_PLAN_TILES_TILE_H

#include "Plan/Tiles/Tiling.h"

namespace acccc {

/// G's instances in the tile that A's symbols bound.
DependenceGraph within(DependenceGraph G, const Axis &A);

/// The code for one tile of Plan, whose instances G holds.
Block planTile(const DependenceGraph &G, const Tiling &Plan,
               const Polyhedra &Context, Tiler &T);

} // namespace acccc

#endif
