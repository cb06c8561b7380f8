#ifndef ACCCC_PLAN_TILES_STRAIGHT_H
#define ACCCC_PLAN_TILES_STRAIGHT_H

#include "Plan/Vectors/Strides.h"

namespace acccc {

/// Whether Body holds only assignments and stores that have vector forms.
bool isWidenable(const Block &Body);
/// Whether every run of the code that Uses come from reaches Use's element.
bool isReachedAnyway(const MemoryUse &Use, const std::vector<MemoryUse> &Uses);
/// Whether both hold, so that Body may evaluate all its operands.
bool isStraight(const Block &Body);
/// Whether Body reads a variable that an earlier run of it assigned.
bool carriesScalars(const Block &Body);

} // namespace acccc

#endif
