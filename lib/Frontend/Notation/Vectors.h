#ifndef ACCCC_FRONTEND_NOTATION_VECTORS_H
#define ACCCC_FRONTEND_NOTATION_VECTORS_H

#include "Frontend/Notation/Elements.h"

namespace acccc::notation {

/// The size of the statement E, if it is short, contiguous, and all arithmetic
/// in one type. Loads and stores of whole vectors are then enough, and LLVM
/// keeps a local array that has no others in registers.
std::optional<VectorSize> vectorSizeOf(Node E, Shapes &All);

/// The rewritten statement E, as such vector operations.
std::string vectorForm(Node E, const std::set<VectorSize> &Sizes,
                       Elements &Parts, Lowering &L);

/// As in "3 x 8 lanes".
std::string describeVectors(const std::set<VectorSize> &Sizes,
                            unsigned VectorBytes);

} // namespace acccc::notation

#endif
