#ifndef ACCCC_PLAN_DEVICE_SCANS_H
#define ACCCC_PLAN_DEVICE_SCANS_H

#include "Plan/Device/Grid.h"

namespace acccc {

/// Prefix sums take two kernels of one shape. The first finds the total of each
/// thread's run and of each block, which give the second its starts.
struct Scans {
  /// In device memory; null if there are no prefix sums.
  Var Totals = nullptr;
  std::int64_t BytesPerBlock = 0;
  Block FirstPass;
  std::vector<SharedArray> Shared;
  /// Goes ahead of the second kernel's iterations.
  Block Start;

  Expr totalsBytes(const Expr &Blocks) const {
    return binary(Op::Mul, Blocks, index(BytesPerBlock));
  }
};

/// Body is one iteration, which needs Setup to have run.
Scans planScans(const LoopFacts &Facts, const Grid &G, const Block &Body,
                const Block &Setup, VariablePool &Variables);

/// A limit on a grid in runs, which would otherwise have so many blocks.
Expr mostBlocksInRuns(const LoopFacts &Facts, const Expr &Blocks);

} // namespace acccc

#endif
