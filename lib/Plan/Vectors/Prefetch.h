#ifndef ACCCC_PLAN_VECTORS_PREFETCH_H
#define ACCCC_PLAN_VECTORS_PREFETCH_H

#include "Plan/Vectors/Rows.h"

namespace acccc {

/// Asks the caches for the line that is Bytes beyond Use's address, which need
/// not be valid.
Stmt prefetch(const MemoryUse &Use, const Expr &Bytes);

/// Where a group's lanes walk down the columns of an array, has Body's inner
/// loops prefetch a later row. Gives the names of those arrays.
std::set<std::string> prefetchColumns(Block &Body, const LaneGroup &Group,
                                      const Divergence &Parting,
                                      const Machine &Target);

} // namespace acccc

#endif
