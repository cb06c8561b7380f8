#ifndef ACCCC_PLAN_TILES_STRAIGHT_H
#define ACCCC_PLAN_TILES_STRAIGHT_H

#include "Model/Stmt.h"

namespace acccc {

/// Whether Body holds only assignments and stores that have vector forms, and
/// would make the same loads if it evaluated all its operands.
bool isStraight(const Block &Body);
/// Whether Body reads a variable that an earlier run of it assigned.
bool carriesScalars(const Block &Body);

} // namespace acccc

#endif
