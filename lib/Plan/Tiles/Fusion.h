#ifndef ACCCC_PLAN_TILES_FUSION_H
#define ACCCC_PLAN_TILES_FUSION_H

#include "Plan/Tiles/Tiling.h"

namespace acccc {

/// Tiles in which the consumers of G's values run while those are in the cache.
/// G's parts are of one depth, and each is parallel. Nothing else reads the
/// memory at the addresses in Dying; a tile may get its own part of that.
std::optional<Tiling> fuse(const DependenceGraph &G, const VarSet &Dying,
                           Tiler &T);

} // namespace acccc

#endif
