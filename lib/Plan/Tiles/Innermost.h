#ifndef ACCCC_PLAN_TILES_INNERMOST_H
#define ACCCC_PLAN_TILES_INNERMOST_H

#include "Plan/Tiles/Tiler.h"

namespace acccc {

/// The statements of G's parts, whose counters are all fixed.
Block instantiate(const DependenceGraph &G, Tiler &T);

/// Plans Loop, which runs G's parts along their loops at Depth and holds no
/// other loop of the schedule: vectors if it is parallel, and else a register
/// for the element that it updates. See ScanHints::HasLongRows for IsLong.
Block planInnermost(Stmt Loop, const DependenceGraph &G, size_t Depth,
                    bool IsLong, Tiler &T);

} // namespace acccc

#endif
