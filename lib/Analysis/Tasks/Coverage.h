#ifndef ACCCC_ANALYSIS_TASKS_COVERAGE_H
#define ACCCC_ANALYSIS_TASKS_COVERAGE_H

#include "Analysis/Tasks/TaskFacts.h"

namespace acccc {

/// An access that is shown to go beyond what the task's claims allow.
struct Breach {
  const Contact *By;
  /// The claim that names the memory, but with the wrong direction or strength.
  std::optional<size_t> Culprit;
  /// Some claim is on another part of the same array.
  bool IsBeside = false;
};

/// Whether two different outer variables may lead to the same memory.
using Kinship = llvm::function_ref<bool(const std::string &, Var)>;

/// Compares a task's accesses with its claims. It finds only what holds for any
/// values at the task's creation that let the access happen, in loops that are
/// not trivially short.
std::vector<Breach> findBreaches(TaskFacts &Facts, Kinship AreKin);

} // namespace acccc

#endif
