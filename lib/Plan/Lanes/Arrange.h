#ifndef ACCCC_PLAN_LANES_ARRANGE_H
#define ACCCC_PLAN_LANES_ARRANGE_H

#include "Plan/Planning.h"

namespace acccc {

/// Loops that each hold just the next, with bounds that none of them changes.
/// One that is parallel may go anywhere further in.
struct Chain {
  struct Link {
    /// Without its body.
    Stmt Header;
    LoopFacts Facts;
    /// Facts hold with no guard or code of its own, and say that it is
    /// parallel.
    bool IsFree = false;
    /// Its iterations go into tiles of this size; 0 if they do not.
    std::int64_t Tile = 0;
  };
  std::vector<Link> Links;
  Block Body;
};

/// The chain that starts at Root.Loop, a parallel loop whose guard has passed.
Chain chainOf(const LoopFacts &Root, const Surroundings &Around, Planning &P);

/// The chain's loops from the one numbered First, with its body.
Block nestOf(const Chain &Loops, size_t First);
/// Whether the loop at At is short and works atomically on one element. Threads
/// that shared it would only queue there.
bool queuesAtOneElement(const Chain &Loops, size_t At);

/// Whether the result depends on which of a loop's iterations comes first.
bool isOrderSensitive(const LoopFacts &Facts);
/// The strip length that Loop's clauses ask for; 0 if they ask for none.
std::int64_t stripAskedOf(const Stmt &Loop);

/// Nests the loops for one thread: in tiles if they have any, and with a loop
/// of stride 1 innermost.
Block arrange(Chain Loops, const Surroundings &Around, Planning &P);

/// Gives a loop over strips of Loop, and narrows Loop to one strip. The caller
/// adds it to the new loop's body.
Stmt stripMine(Stmt &Loop, std::int64_t Trips, VariablePool &Variables);

} // namespace acccc

#endif
