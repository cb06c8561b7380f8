#ifndef ACCCC_PLAN_THREADS_PARTIALS_H
#define ACCCC_PLAN_THREADS_PARTIALS_H

#include "Plan/Planning.h"

namespace acccc {

/// The code around a shared loop that gives each member its own part of the
/// results, and then the whole. Parts are combined in the order of rank, so a
/// run with the same number of threads gives the same bits.
struct Partials {
  Block Before;
  /// Around the work on each box of iterations.
  Block BeforeBox;
  Block AfterBox;
  Block After;
  /// Memory that each member needs meanwhile, by its address and size.
  std::vector<std::pair<Var, Expr>> Scratch;
  /// Inside the loop, these stand for the addresses of copied arrays.
  Substitution Redirected;
};

/// Adds to Facts.Loop the flags that it has to keep, and to Facts what they
/// are.
Partials planPartials(LoopFacts &Facts, Planning &P);

} // namespace acccc

#endif
