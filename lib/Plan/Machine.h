#ifndef ACCCC_PLAN_MACHINE_H
#define ACCCC_PLAN_MACHINE_H

#include <cstdint>

namespace acccc {

/// The processor that code is planned for. The number of cores is not here:
/// the runtime knows it, and a plan is right for any.
struct Machine {
  unsigned VectorBytes = 16;
};

/// The user's choices that bear on a plan.
struct PlanOptions {
  /// -Kieee: floating-point results stay those of the sequential program.
  bool StrictFloatingPoint = false;
  /// -Msafeptr: different pointers never overlap.
  bool PointersAreDistinct = false;
  /// Off under -ta=host, where loops get their verdicts and nothing else.
  bool Transform = true;
  /// --ignore-cost: use threads and vectors however little work there is.
  bool IgnoreCost = false;
  /// --solver-budget: isl's operations for one loop nest.
  std::uint64_t SolverBudget = 2'000'000;
};

} // namespace acccc

#endif
