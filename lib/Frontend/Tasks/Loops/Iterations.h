#ifndef ACCCC_FRONTEND_TASKS_LOOPS_ITERATIONS_H
#define ACCCC_FRONTEND_TASKS_LOOPS_ITERATIONS_H

#include "Frontend/Tasks/Loops/Shape.h"
#include "Frontend/Tasks/TaskText.h"

namespace acccc {

/// Prints code that numbers the iterations of a nest from zero, and code that
/// goes through a run of those numbers.
class IterationPrinter {
public:
  IterationPrinter(TaskInstances Instances, TaskUnit &Unit)
      : Instances(Instances), Unit(Unit), Nest(Instances.front()->Nest) {}

  /// Evaluates the headers once, and opens a block that has their values. After
  /// it, a counter that outlives its loop has its last value.
  TaskText counting() const;
  /// The number of iterations, in that block.
  std::string total() const;
  /// The variables of that block that run() needs.
  std::vector<std::string> state() const;

  /// Loops over the iterations from `acccc_low` up to `acccc_high`, with new
  /// counters. A row is a run of the innermost loop: RowStart comes before it,
  /// and the iteration `acccc_at` is in the row from `acccc_row` to
  /// `acccc_end`.
  TaskText run(llvm::StringRef RowStart = "") const;

private:
  std::string textOf(const clang::Stmt *S) const;
  std::string counterOf(unsigned Level) const;
  std::string start(unsigned Level) const;
  std::string countTrips(unsigned Level) const;
  std::string declareCounter(unsigned Level) const;
  std::string declareElement(unsigned Level) const;
  std::string advance(unsigned Level) const;

  TaskInstances Instances;
  TaskUnit &Unit;
  const CountedNest &Nest;
};

} // namespace acccc

#endif
