#ifndef ACCCC_FRONTEND_NOTATION_OVERLAP_H
#define ACCCC_FRONTEND_NOTATION_OVERLAP_H

#include "Frontend/Notation/Shapes.h"

namespace acccc::notation {

/// How what a statement stores meets its other uses of the same array.
struct Overlap {
  /// In order of gravity.
  enum Degree : std::uint8_t {
    /// They are apart, or the same element by element.
    None,
    /// The subscripts do not tell.
    Possible,
    /// The array is gathered from, shifted or rotated into itself.
    Permuted,
    /// Some element is stored at one position and used at another.
    Proven,
  };
  Degree Kind = None;
  Node Stored = nullptr;
  Node Other = nullptr;
};

/// The gravest overlap among the expressions of one array statement.
Overlap findOverlap(const Nodes &Expressions, Shapes &All);

} // namespace acccc::notation

#endif
