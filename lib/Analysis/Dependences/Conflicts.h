#ifndef ACCCC_ANALYSIS_DEPENDENCES_CONFLICTS_H
#define ACCCC_ANALYSIS_DEPENDENCES_CONFLICTS_H

#include "Analysis/Addresses/Subscripts.h"
#include "Analysis/Dependences/IntegerSets.h"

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

/// Instance 0 of A and instance 1 of B share a byte.
Problem::Formula overlapping(Problem &P, const Element &A, const Element &B);
/// Instance To is at least Distance iterations of L after instance From.
Problem::Row ahead(Problem &P, const Level &L, int From, int To, Wide Distance);
/// No test that the solver cannot see stands in A's way.
bool isCertain(const Access &A);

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
