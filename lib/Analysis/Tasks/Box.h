#ifndef ACCCC_ANALYSIS_TASKS_BOX_H
#define ACCCC_ANALYSIS_TASKS_BOX_H

#include "Analysis/Addresses/Accesses.h"

namespace acccc {

/// Runs of Width bytes at regular distances from a base. Nothing in it varies.
struct Box {
  struct Side {
    Polynomial Stride;
    Polynomial Count;
    bool operator==(const Side &) const = default;
  };

  Polynomial Start;
  Polynomial Width;
  /// Innermost first. A stride that is no constant may turn out negative.
  std::vector<Side> Sides;
  /// The access that it is made from reaches every byte of it, if any.
  bool IsFull = false;

  /// From the first byte to beyond the last, if no stride is negative.
  Polynomial span() const;
  /// The same runs, without the outermost side.
  Box row() const;
};

/// A box that holds all that A reaches, unless that depends on what only the
/// run can tell.
std::optional<Box> boxOf(const Access &A, SymbolTable &Symbols);

/// P, made simpler by what holds when A is made: the trips of a loop that runs
/// need no guard against a negative count.
Polynomial settled(Polynomial P, const Access &A, SymbolTable &Symbols);

/// Makes Into hold Other too, if they are alike and their runs touch.
bool absorb(Box &Into, const Box &Other, const SymbolTable &Symbols,
            const Facts &Given);

/// P in whole Units. Where P does not tell, the rest is as small as can be, and
/// may be negative: `4 * j - 4` is in row 0.
Polynomial wholeUnits(const Polynomial &P, const Polynomial &Unit);

// False means unknown.
bool isWithin(const Box &Inner, const Box &Outer, const SymbolTable &Symbols,
              const Facts &Given);
bool areApart(const Box &A, const Box &B, const SymbolTable &Symbols,
              const Facts &Given);
/// Whether the byte at Offset lies outside B, if B's rows do not overlap.
bool isOutside(const Polynomial &Offset, const Box &B,
               const SymbolTable &Symbols, const Facts &Given);

} // namespace acccc

#endif
