#ifndef ACCCC_ANALYSIS_ADDRESSES_RANGES_H
#define ACCCC_ANALYSIS_ADDRESSES_RANGES_H

#include "Analysis/Addresses/Accesses.h"

namespace acccc {

/// Inclusive bounds that do not vary, so that a guard can compute them.
struct Range {
  Polynomial Low;
  Polynomial High;
};

/// These give nothing if P depends on what only the nest's run can tell.
std::optional<Polynomial> lowestOf(const Polynomial &P, const Point &At,
                                   SymbolTable &Symbols);
std::optional<Range> rangeOf(const Polynomial &P, const Point &At,
                             SymbolTable &Symbols);
Range hullOf(const Range &A, const Range &B, Nest &N);

/// The strides that the varying terms of some offsets are multiples of, such as
/// `n * m`, `m` and 1, outermost first. Their factors have no common divisor.
std::vector<Polynomial> stridesOf(std::vector<Polynomial> Offsets,
                                  const SymbolTable &Symbols);
/// Takes from Offset the varying terms that go with Stride, and gives their sum
/// in units of Stride.
Polynomial takeSubscript(Polynomial &Offset, const Polynomial &Stride,
                         const SymbolTable &Symbols);

} // namespace acccc

#endif
