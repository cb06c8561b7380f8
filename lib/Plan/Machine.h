#ifndef ACCCC_PLAN_MACHINE_H
#define ACCCC_PLAN_MACHINE_H

#include <cstdint>
#include <set>

namespace acccc {

/// The processor that code is planned for. A plan is right on any other.
struct Machine {
  unsigned VectorBytes = 16;
  unsigned VectorRegisters = 16;
  /// Independent vector operations that keep the arithmetic units busy.
  unsigned OperationsInFlight = 8;
  /// Minima and maxima take the units that add, and leave those that multiply
  /// idle.
  bool AddersCompare = false;
  /// The first two caches are each core's own.
  std::int64_t Level1Bytes = 32 << 10;
  std::int64_t Level2Bytes = 512 << 10;
  std::int64_t Level3Bytes = 16 << 20;
  std::int64_t LineBytes = 64;
  /// It bears on the sizes of tiles only: the runtime chooses the threads.
  unsigned Cores = 8;
};

/// What --disable can turn off.
enum class Transformation : std::uint8_t {
  Interchange,
  Expansion,
  Splitting,
  Fusion,
  Shrinking,
  Tiling,
  TimeTiling,
  Wavefronts,
  RegisterTiling,
  OuterVectors,
  Streaming,
  Prefetching,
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
  /// --autocompare: each region is checked against its sequential version.
  bool Compares = false;
  /// Refusals are shown, and so are worth explaining.
  bool Explains = false;
  /// -Minfo=intensity.
  bool CountsIntensity = false;
  /// --solver-budget: isl's operations for one loop nest.
  std::uint64_t SolverBudget = 2'000'000;
  /// --tile-size: the most iterations along a side of a tile; 0 for no limit.
  std::int64_t MostTileSide = 0;
  /// --disable.
  std::set<Transformation> Disabled;

  bool allows(Transformation T) const { return !Disabled.contains(T); }
};

} // namespace acccc

#endif
