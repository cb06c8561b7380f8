#ifndef ACCCC_ANALYSIS_MEASURES_WINDOWS_H
#define ACCCC_ANALYSIS_MEASURES_WINDOWS_H

#include "Model/Stmt.h"

#include <optional>

namespace acccc {

/// The box of an array's elements that one iteration of some loops reads, and
/// that moves one step along a side with each step of one of those loops.
struct Window {
  struct Side {
    /// In bytes.
    Expr Stride;
    /// The number of the loop that it moves with, if any.
    std::optional<size_t> Loop;
    std::int64_t Length = 1;
    /// Its elements lie next to each other.
    bool IsDense = false;
  };
  std::string Name;
  Expr Base;
  Type Ty;
  /// From Base to the box's corner, in the loops' first iteration.
  Expr Corner;
  /// The dense one is last.
  std::vector<Side> Sides;
  /// Each load's place in the box, along each side.
  std::map<const Reference *, std::vector<Expr>> Places;
  /// How many different places that makes.
  size_t Taps = 0;
};

/// The windows of the arrays that Loop, a For, only reads. Counters belong to
/// the loops that they move with. No subscript of those arrays may wrap.
std::vector<Window> findWindows(const Stmt &Loop,
                                const std::vector<Var> &Counters);

} // namespace acccc

#endif
