#ifndef ACCCC_ANALYSIS_CONFLICTS_H
#define ACCCC_ANALYSIS_CONFLICTS_H

#include "Analysis/IntegerSets.h"
#include "Analysis/Subscripts.h"

namespace acccc {

/// Whether something that stands in the way of threads can happen.
struct Hazard {
  enum Class : std::uint8_t {
    /// Not if all of Unless hold, which is to be expected of real runs.
    Avoidable,
    Possible,
    Proven,
  };
  Class Kind = Avoidable;
  std::vector<Condition> Unless;
};

/// Can B overlap A? With InLaterIteration, only in a later one of the root.
Hazard findConflict(const Element &A, const Element &B, bool InLaterIteration,
                    const Nest &N, Budget &Limit);

/// Can Read see what no earlier store of its own iteration wrote? Bytes is the
/// size of the array, or 0.
Hazard findExposedRead(const Element &Read, const ArrayShape &Shape, Wide Bytes,
                       const Nest &N, Budget &Limit);

/// Can Write touch what the root's last iteration does not write?
Hazard findSurvivingWrite(const Element &Write, const ArrayShape &Shape,
                          Wide Bytes, const Nest &N, Budget &Limit);

} // namespace acccc

#endif
