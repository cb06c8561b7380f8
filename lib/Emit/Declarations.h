#ifndef ACCCC_EMIT_DECLARATIONS_H
#define ACCCC_EMIT_DECLARATIONS_H

#include "Plan/Plan.h"

namespace acccc {

/// The local variables that each block of R declares: each goes in the
/// innermost block that holds all its uses and hands it to no later iteration.
/// A loop's counter is declared by its loop.
std::map<const Block *, VarSet> placeDeclarations(const Routine &R);

} // namespace acccc

#endif
