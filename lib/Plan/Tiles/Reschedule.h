#ifndef ACCCC_PLAN_TILES_RESCHEDULE_H
#define ACCCC_PLAN_TILES_RESCHEDULE_H

#include "Plan/Planning.h"

#include "llvm/ADT/ArrayRef.h"

namespace acccc {

/// Nests in a new order. This code does their work if IsLarge holds, unless
/// Guard leaves to Fail; nothing has changed then.
struct Rescheduled {
  Block Loads;
  Expr IsLarge;
  Block Guard;
  Block Tiles;
  unsigned Fail = 0;
  /// If set, this loop follows in any case, for the iterations that are left.
  std::optional<Stmt> Rest;
};

/// Gives nothing if Nest is best shared as it is written. Facts are its own.
std::optional<Rescheduled> reschedule(const Stmt &Nest, const LoopFacts &Facts,
                                      const Surroundings &Around, Planning &P);

/// How many of the first statements of Code are nests that might be fused.
size_t countFusible(llvm::ArrayRef<Stmt> Code, const Planning &P);
/// Fuses them. Whole is the fragment's code.
std::optional<Rescheduled> fuseNests(const Block &Nests, const Block &Whole,
                                     const Surroundings &Around, Planning &P);

} // namespace acccc

#endif
