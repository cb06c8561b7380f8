#ifndef ACCCC_ANALYSIS_EVIDENCE_SAMPLE_H
#define ACCCC_ANALYSIS_EVIDENCE_SAMPLE_H

#include "Analysis/Dependences/IntegerSets.h"

namespace acccc {

/// One polynomial in instance 0, plus another in instance 1.
struct PairSum {
  Polynomial First;
  Polynomial Second;
};

/// The least and the greatest value in Points. Nothing if there is none.
std::optional<Wide> leastIn(const IntegerSet &Points, Problem &P,
                            const PairSum &Value);
std::optional<Wide> greatestIn(const IntegerSet &Points, Problem &P,
                               const PairSum &Value);

/// One solution of a problem.
struct SamplePoint {
  std::map<Problem::Column, Wide> Values;

  std::optional<Wide> valueOf(Symbol S, int Instance) const;
};

/// The solution of F with the smallest numbers, in which each product is that
/// of its factors. It has the Wishes at least zero, as far as it can.
std::optional<SamplePoint> findSample(Problem &P, Problem::Formula F,
                                      const Facts &Wishes, const Nest &N);

} // namespace acccc

#endif
