#ifndef ACCCC_PLAN_DEVICE_OWNARRAYS_H
#define ACCCC_PLAN_DEVICE_OWNARRAYS_H

#include "Plan/Device/Addresses.h"
#include "Plan/Device/Threads.h"

namespace acccc {

/// The code for a kernel's private arrays, and its reductions into arrays.
struct OwnArrays {
  /// Where each thread starts and ends.
  Block Start;
  Block End;
  /// Each thread's share of Scratch, in device memory; null if it needs none.
  Expr ScratchBytes;
  Var Scratch = nullptr;
  /// How many elements each block adds to the arrays when it ends.
  std::int64_t Merged = 0;
};

/// Whether some array is too large for a thread's local memory.
bool needsScratch(const LoopFacts &Facts);
/// Whether each block reduces into a copy of its own, in shared memory.
bool fitsInBlock(const ArrayCopy &Array);

/// Gives Body's arrays their places, and displaces all its accesses. IsLast
/// holds in the root's last iteration.
OwnArrays placeArrays(Block &Body, const LoopFacts &Facts, const Expr &IsLast,
                      Addresses &Memory, Threads &Team);

} // namespace acccc

#endif
