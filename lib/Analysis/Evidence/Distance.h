#ifndef ACCCC_ANALYSIS_EVIDENCE_DISTANCE_H
#define ACCCC_ANALYSIS_EVIDENCE_DISTANCE_H

#include "Analysis/Addresses/Subscripts.h"
#include "Analysis/Dependences/IntegerSets.h"
#include "Analysis/LoopFacts.h"

namespace acccc {

/// Such as `iterations of i`.
std::string iterationsOf(const Level &L, bool IsOne);

/// Gives Out the distance from X to Y, if it can be told. Meetings are the
/// instances that share a byte; without IsExact, some of them may not.
void findDistance(const Element &X, const Element &Y,
                  const IntegerSet &Meetings, bool IsExact, Problem &P,
                  const Nest &N, Evidence &Out);

} // namespace acccc

#endif
