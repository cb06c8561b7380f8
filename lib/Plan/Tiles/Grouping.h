#ifndef ACCCC_PLAN_TILES_GROUPING_H
#define ACCCC_PLAN_TILES_GROUPING_H

#include "Plan/Tiles/Tiler.h"

namespace acccc {

/// The depth of the loop along which S's accesses move least.
size_t laneLoopOf(const Statement &S);

/// The depths of a part's loops that a schedule has not fixed yet.
std::vector<size_t> openDepths(const DependenceGraph::Part &Of);
/// Whether G's parts have the same instances, and so are as good as one.
bool areAlike(const DependenceGraph &G);
/// G's components, joined where they can share all their loops.
std::vector<std::vector<size_t>> groupsOf(const DependenceGraph &G,
                                          const Tiler &T);

} // namespace acccc

#endif
