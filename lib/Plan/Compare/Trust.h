#ifndef ACCCC_PLAN_COMPARE_TRUST_H
#define ACCCC_PLAN_COMPARE_TRUST_H

#include "Model/Stmt.h"

namespace acccc {

struct LoopFacts;

/// What a plan has made of a loop, as far as --autocompare has to know. Its
/// iterations may meet in the memory named here, and no harm is done.
struct LoopTrust {
  SourceSpan Where;
  bool IsParallel = false;
  /// The arrays of which each thread has a copy, by all their names.
  std::set<std::string> Scratch, Reduced;
  /// The references, as written, that variables stand in for.
  std::set<std::string> Cells;
  /// The variables that carry a value from one iteration to the next, which the
  /// user has asserted away.
  std::set<std::string> Overruled;
};

LoopTrust trustOf(const Stmt &Loop, const LoopFacts &Facts);

} // namespace acccc

#endif
