#ifndef ACCCC_FRONTEND_TASKS_LOOPS_NEST_H
#define ACCCC_FRONTEND_TASKS_LOOPS_NEST_H

#include "clang/Basic/SourceLocation.h"

#include <vector>

namespace clang {
class Expr;
class Stmt;
class ValueDecl;
class VarDecl;
} // namespace clang

namespace acccc {

/// A `for` loop in OpenMP's canonical form, or a range-based one.
struct CountedLoop {
  const clang::Stmt *Loop = nullptr;
  /// From `for` to `)`.
  clang::SourceRange Header;
  const clang::Stmt *Body = nullptr;
  const clang::VarDecl *Counter = nullptr;
  /// The loop does not declare its counter, which keeps its last value.
  bool CounterOutlives = false;

  /// The rest is unset for a range-based loop. The counter stands on the left
  /// of Comparison, such as `<=`.
  llvm::StringRef Comparison;
  const clang::Expr *Bound = nullptr;
  /// Null for `++` and `--`.
  const clang::Expr *Step = nullptr;
  bool Subtracts = false;
};

/// The loops that a directive applies to, outermost first.
struct CountedNest {
  std::vector<CountedLoop> Loops;
  /// The iterations of so many are cut into chunks. The header of the next one
  /// depends on their counters, so it stays in the task.
  unsigned Collapsed = 0;
  /// A hint such as `#pragma unroll` stands before it.
  bool HasHint = false;
  /// Its chunks could not run together.
  bool IsOneChunk = false;

  /// Whether V is one of the counters, or is bound to a part of one.
  bool counts(const clang::ValueDecl *V) const;
};

} // namespace acccc

#endif
