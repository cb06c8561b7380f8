#ifndef ACCCC_MODEL_LOOP_H
#define ACCCC_MODEL_LOOP_H

#include "Model/Control.h"
#include "Model/Expr.h"

#include <optional>

namespace acccc {

/// Which spelling the user chose. It decides the wording of remarks.
enum class Dialect : std::uint8_t { Legacy, OpenACC };

/// One of the clauses that say how a loop runs.
struct ScheduleClause {
  enum Level : std::uint8_t { Host, Parallel, Worker, Vector, Seq };
  Level Kind;
  /// The number in parentheses; 0 when there is none or it is no constant.
  std::int64_t Width = 0;
  /// From an `unroll(n)` that follows it.
  std::int64_t Unroll = 0;
};

/// What a loop directive asks for, apart from the variables that it names.
struct LoopSchedule {
  /// What the user vouches for, which the compiler then does not check.
  enum Claim : std::uint8_t {
    None,
    /// The legacy clause `parallel`: no dependence but those that are proven.
    UnlessProven,
    /// `independent`: no dependence at all.
    Independent,
  };

  Dialect Spelling = Dialect::Legacy;
  Claim Assertion = None;
  /// In the order written, which is outermost first.
  std::vector<ScheduleClause> Levels;
  /// From an `unroll(n)` that follows no level.
  std::int64_t Unroll = 0;
  /// `kernel`: the loops inside this one are sequential.
  bool IsKernel = false;
  /// `collapse(n)`. The assertion is repeated on each loop that it covers.
  unsigned Collapse = 0;
  /// This loop's entry in a `tile` clause on it or on a loop around it.
  std::int64_t Tile = 0;
  /// The arrays that a `cache` clause on it, or directive in it, names.
  std::vector<std::string> Cached;
  /// It stands in a `parallel` construct, whose levels, widths and tiles are
  /// written for a GPU. A multicore takes only `seq` from them.
  bool IsAdvice = false;
  /// No clause says `independent`: the construct or the routine implies it.
  bool IsImplied = false;

  void implyIndependence() {
    IsImplied = Assertion != Independent;
    Assertion = Independent;
  }

  const ScheduleClause *find(ScheduleClause::Level Kind) const {
    for (const ScheduleClause &Clause : Levels)
      if (Clause.Kind == Kind)
        return &Clause;
    return nullptr;
  }
};

/// Memory that a clause names: Bytes from Start. Bytes is null for a pointer
/// that comes with no bounds.
struct Section {
  std::string Name;
  /// The array or pointer that the section is taken from.
  Expr Base;
  /// IndexType, in bytes from Base.
  Expr Offset;
  Expr Bytes;
};

/// A loop of the user's text. Loops that are made from it share this record.
struct LoopSource {
  SourceSpan Where;
  LoopSchedule Schedule;
  /// It stands in a function that was inlined, and so gets no remark.
  bool IsInlined = false;
  /// From `private`.
  std::vector<Var> PrivateScalars;
  std::vector<Section> PrivateSections;
  /// The names in `reduction` clauses, which may be reassociated under -Kieee.
  std::vector<std::string> Reductions;
  /// For each of those, the operator as the clause spells it.
  std::vector<std::string> ReductionOperators;
  std::vector<LoopControl> Controls;
};

} // namespace acccc

#endif
