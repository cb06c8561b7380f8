#ifndef ACCCC_PLAN_DEVICE_GRID_H
#define ACCCC_PLAN_DEVICE_GRID_H

#include "Plan/Device/Threads.h"
#include "Plan/Lanes/Arrange.h"

namespace acccc {

/// How the outer loops of a kernel lie on the grid.
struct Grid {
  struct Loop {
    /// Without its body.
    Stmt Header;
    /// The number of its iterations, and of those before the current one.
    Var Trips;
    Var Trip;
  };
  struct Axis {
    /// 0 for x.
    size_t Number = 0;
    /// Numbers of loops, outermost first. Several are run as one.
    std::vector<size_t> Loops;
    /// The iterations that a block takes at a time.
    std::int64_t Threads = 1;
    /// From a clause; 0 for as many as the iterations need.
    std::int64_t MostBlocks = 0;
  };
  std::vector<Loop> Loops;
  /// Outermost first.
  std::vector<Axis> Axes;
  BlockShape Shape{1, 1, 1};
  /// Each thread gets one run of iterations, in the order of rank.
  bool IsInRuns = false;
  /// Each block gets an iteration, and its threads share the loops inside.
  bool HasLanes = false;

  Expr tripsAlong(const Axis &A) const;
  /// The current iteration's place in the sequential order.
  Expr position() const;
  /// The loop's directive, as it was carried out.
  std::string scheduleOf(size_t Number, Dialect Spelling) const;
};

/// How many of the chain's loops go on the grid. It may bring inner ones out.
size_t chooseGridLoops(Chain &Loops, const Surroundings &Around, Planning &P);
/// Whether a warp would be far apart in memory on any of the first Depth loops.
bool isScattered(const Chain &Loops, size_t Depth);
bool needsRuns(const LoopFacts &Facts);
/// With Lanes other than 0, blocks of that size take the iterations.
Grid layOut(const Chain &Loops, size_t Depth, std::int64_t Lanes, Planning &P);

/// What a block does together ahead of a box of iterations, and after it.
struct BoxCode {
  /// For each loop, the first trip of the box.
  std::vector<Var> Firsts;
  Block Before;
  Block After;
  /// Memory for them that the block does not have yet.
  std::vector<SharedArray> Shared;
  /// As in Routine.
  std::int64_t Resident = 0;
};
/// Runs Body for the current thread's iterations.
Block forEachIteration(const Grid &G, Block Body, const BoxCode &Box,
                       VariablePool &Variables);

} // namespace acccc

#endif
