#ifndef ACCCC_PLAN_ATOMICS_H
#define ACCCC_PLAN_ATOMICS_H

#include "Plan/Plan.h"

namespace acccc {

/// Makes plain the atomic accesses through Roots, which lead to memory that no
/// other thread reaches.
void dropAtomicity(Block &B, const VarSet &Roots);

/// The store S as an atomic update: its loads of the same element give the
/// value that it replaces.
Stmt madeAtomic(Stmt S);

/// Turns the atomic accesses of a finished plan into calls of acccc/atomics.h,
/// or in a kernel of acccc/device/atomics.cuh: one instruction where the
/// hardware has it, and else a loop around a compare-and-swap.
void lowerAtomics(Plan &P, VariablePool &Variables);

/// Whether a device can carry out S, an atomic read or store.
bool suitsDevice(const Stmt &S);

} // namespace acccc

#endif
