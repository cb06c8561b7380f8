#ifndef ACCCC_ANALYSIS_ADDRESSES_SUBSCRIPTS_H
#define ACCCC_ANALYSIS_ADDRESSES_SUBSCRIPTS_H

#include "Analysis/Addresses/Ranges.h"

namespace acccc {

/// An access whose offset is split along its array's strides. No subscript
/// multiplies what varies by anything but a constant.
struct Element {
  const Access *Of;
  /// Outermost first. The last is in bytes.
  std::vector<Polynomial> Subscripts;
};

/// The accesses through one base, seen as an array of several dimensions.
struct ArrayShape {
  std::vector<Element> Elements;
  /// If this holds, elements overlap only where all their subscripts do.
  Condition RowsAreApart;
};

/// Delinearises, so that `a[i * lda + j]` is as easy to test as `a[i][j]`.
ArrayShape shapeOf(const std::vector<const Access *> &Accesses, Nest &N);

/// A as an element of the array of arrays that its rows are loaded from, with
/// the base of that array.
std::pair<Symbol, Element> asElement(const Access &A, const Nest &N);

/// Also splits the subscripts along constant strides, as of `double a[][100]`.
void splitFixedRows(ArrayShape &Shape, Nest &N);

/// A test that needs no solver: whether A and B never overlap in two different
/// iterations of the root.
bool areTriviallyApart(const Element &A, const Element &B, const Nest &N);

} // namespace acccc

#endif
