#ifndef ACCCC_PLAN_VECTORS_ROWS_H
#define ACCCC_PLAN_VECTORS_ROWS_H

#include "Plan/Planning.h"
#include "Plan/Vectors/Divergence.h"
#include "Plan/Vectors/Strides.h"

namespace acccc {

/// Iterations of a loop that run at once.
struct LaneGroup {
  Var Counter;
  std::int64_t Step;
  /// Numbers the lanes of all the vectors.
  Var Slot;
  unsigned Lanes;
  unsigned Vectors;

  std::int64_t size() const { return std::int64_t(Lanes) * Vectors; }
};

struct RowBuffers {
  /// Each address, with its bytes. Both hold before the group's loop.
  std::vector<std::pair<Var, Expr>> Buffers;
  /// Whether those whose size is not a constant are small enough.
  Expr Fit = boolean(true);
  /// The arrays that go through them, and those of which rows are prefetched.
  std::set<std::string> Names;
  std::set<std::string> Prefetched;
  /// Some loop runs in strips, with transposes for each.
  bool HasStrips = false;
};

/// Where each lane walks along a row of its own, has Body's loop use a buffer
/// in which the rows are transposed, so that the lanes lie side by side. Rows
/// that are walked many times are transposed once, and others strip by strip.
RowBuffers transposeRows(Block &Body, const LaneGroup &Group,
                         const Divergence &Parting, Separation &Arrays,
                         Planning &P);

} // namespace acccc

#endif
