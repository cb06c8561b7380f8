#ifndef ACCCC_PLAN_VECTORS_STREAMS_H
#define ACCCC_PLAN_VECTORS_STREAMS_H

#include "Plan/Lanes/Arrange.h"

namespace acccc {

// An ordinary store first reads its cache line. A non-temporal one does not,
// but also leaves nothing in the caches.

/// If all that the parallel Loops write is one array, which they do not read:
/// whether they write more than the caches hold. Otherwise null.
Expr outgrowsCaches(const Chain &Loops, const Surroundings &Around,
                    const Planning &P);

/// Work, which is planned from such loops, with non-temporal stores and a fence
/// after them. Empty if its vector loop does not suit them.
Block withStreamingStores(Block Work, Planning &P);

} // namespace acccc

#endif
