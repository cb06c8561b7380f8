#ifndef ACCCC_PLAN_TILES_TELLING_H
#define ACCCC_PLAN_TILES_TELLING_H

#include "Plan/Tiles/Gain.h"

namespace acccc {

/// Tells the user of the tiles of Root, the first loop of the nests.
void tellOfTiles(const Stmt &Root, const Gain &Chosen, Tiler &T);

} // namespace acccc

#endif
