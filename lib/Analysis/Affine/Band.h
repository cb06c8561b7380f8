#ifndef ACCCC_ANALYSIS_AFFINE_BAND_H
#define ACCCC_ANALYSIS_AFFINE_BAND_H

#include "Analysis/Affine/Graph.h"

namespace acccc {

/// Independent hyperplanes that G follows, so that any of them can be outermost
/// and all can be tiled. They are the loops as written if those will do, and
/// else what isl's scheduler finds by skewing, shifting and reversing.
std::vector<Hyperplane> findBand(const DependenceGraph &G, Budget &Limit);

/// H with the least constant added for each part that makes G follow it.
std::optional<Hyperplane> shiftToFollow(const DependenceGraph &G, Hyperplane H);

} // namespace acccc

#endif
