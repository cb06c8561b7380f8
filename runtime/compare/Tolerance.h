#ifndef ACCCC_RUNTIME_COMPARE_TOLERANCE_H
#define ACCCC_RUNTIME_COMPARE_TOLERANCE_H

#include "compare/Element.h"

#include <optional>

namespace acccc::runtime::compare {

/// What ACCCC_COMPARE and PCAST_COMPARE say, read once.
struct Choices {
  /// Either takes the place of the bound on rounding.
  std::optional<double> Absolute, Relative;
  bool ChecksLoops = true;
  bool ChecksUpdates = true;
};

const Choices &choices();

/// How far from Expected a value may be, if rounding may have moved it by
/// Bound.
long double toleranceOf(const Element &Of, const std::byte *Expected,
                        double Bound);
bool agree(const Element &Of, const std::byte *Expected,
           const std::byte *Actual, double Bound);

} // namespace acccc::runtime::compare

#endif
