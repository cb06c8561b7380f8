#ifndef ACCCC_ANALYSIS_MEASURES_TALLY_H
#define ACCCC_ANALYSIS_MEASURES_TALLY_H

#include "Model/Stmt.h"

namespace acccc {

/// What some code does, as compute intensity and the roofline count it.
struct Tally {
  /// Floating-point operations. A maths function is one, and a complex
  /// operation as many as it has real ones. Comparisons and signs are free.
  std::int64_t Operations = 0;
  /// Loaded and stored.
  std::int64_t Bytes = 0;
};

/// For S's own operands and store, without the statements in it. A vector
/// counts for all its lanes, and both arms of a Select count.
Tally tallyOf(const Stmt &S);

} // namespace acccc

#endif
