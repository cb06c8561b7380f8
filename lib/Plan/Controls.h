#ifndef ACCCC_PLAN_CONTROLS_H
#define ACCCC_PLAN_CONTROLS_H

#include "Model/Stmt.h"

namespace acccc {

/// What a tuning pragma on the loop S asks of this kind; null if nothing.
const LoopControl *controlOf(const Stmt &S, LoopControl::Request Kind);
/// Whether a pragma asks for vectors, whatever they cost.
bool insistsOnLanes(const Stmt &S);
/// Whether a tuning pragma speaks of the loop S as it is written, so that its
/// nest has to keep its shape.
bool isTuned(const Stmt &S);

/// Puts a call of acccc_control into each loop of a finished routine, for each
/// request of its pragmas.
void markControls(Block &Body);

} // namespace acccc

#endif
