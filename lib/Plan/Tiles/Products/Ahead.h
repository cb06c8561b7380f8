#ifndef ACCCC_PLAN_TILES_PRODUCTS_AHEAD_H
#define ACCCC_PLAN_TILES_PRODUCTS_AHEAD_H

#include "Plan/Tiles/Products/Kernel.h"
#include "Plan/Tiles/Products/Lines.h"

namespace acccc {

/// Where a register tile lies in its tile.
struct Progress {
  Stretch Row;
  Stretch Lane;
  Stretch Sum;
  Polynomial FirstRow;
  Polynomial FirstLane;
  /// Where its strip ends.
  Polynomial LastLane;
};

/// Prefetches what the register tiles after this one need: some of it in the
/// code that this gives, and the rest during Call.
Block planAhead(const Progress &Here, const Product &Shape, KernelCall &Call,
                Tiler &T);

/// Small matrices go by too fast for the processor's own prefetchers, and a
/// burst of prefetches is slower than none. So while one product of a batch
/// runs, each step fetches a line of each matrix of a later one.
class BatchAhead {
public:
  BatchAhead() = default;
  /// Adds to Code, which runs once for each tile.
  BatchAhead(const Progress &Here, const Product &Shape, const Statement &S,
             Tiler &T, Block &Code);

  /// Adds to Call, and gives the code that follows it.
  Block during(KernelCall &Call) const;

private:
  std::vector<Expr> Starts;
  /// The batch outgrows the caches.
  Expr IsWanted;
  Expr Onward;
  Expr Done;
};

} // namespace acccc

#endif
