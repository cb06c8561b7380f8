#ifndef ACCCC_PLAN_TILES_TILELOOPS_H
#define ACCCC_PLAN_TILES_TILELOOPS_H

#include "Plan/Tiles/Tiling.h"

namespace acccc {

/// The code in which each member of a team runs its share of Plan's tiles. The
/// members meet before it.
Block planTiles(const Tiling &Plan, Tiler &T);

} // namespace acccc

#endif
