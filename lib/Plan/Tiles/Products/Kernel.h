#ifndef ACCCC_PLAN_TILES_PRODUCTS_KERNEL_H
#define ACCCC_PLAN_TILES_PRODUCTS_KERNEL_H

#include "Plan/Tiles/Products/Product.h"

namespace acccc {

/// Where a kernel finds values: from Start on, so many bytes apart from row to
/// row and from step to step. Lanes lie side by side.
struct Walk {
  Expr Start;
  Expr Down;
  Expr Onward = nullptr;
  std::shared_ptr<const Reference> Source = nullptr;
};

/// Prefetches for later calls. The place moves on after each Run of steps.
struct Fetch {
  Expr Start;
  Expr Onward;
  std::int64_t Run = 1;
  /// It goes into the first cache, and not the second.
  bool IsSoon = false;
};

/// The memory of one register tile. Each list follows one of the formula's.
struct KernelCall {
  std::vector<Walk> OfRows;
  std::vector<Walk> OfLanes;
  std::vector<Walk> From;
  std::vector<Walk> To;
  std::vector<Fetch> Ahead;
  /// What takes their place where this holds, if it is set.
  Expr WantsOtherAhead;
  std::vector<Fetch> OtherAhead;
  /// Both are at least one.
  Expr Steps;
  Expr Vectors;
};

Stmt prefetchLine(const Expr &Address, bool IsSoon = false);

/// Loads a register tile's totals, takes them through their steps in order, and
/// stores them. There is a version for each number of vectors.
Block planKernel(const Product &Shape, KernelCall Call, Planning &P);

} // namespace acccc

#endif
