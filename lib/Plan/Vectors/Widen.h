#ifndef ACCCC_PLAN_VECTORS_WIDEN_H
#define ACCCC_PLAN_VECTORS_WIDEN_H

#include "Model/Expr.h"

#include "llvm/ADT/StringRef.h"

namespace acccc {

/// E in so many lanes. Leaf gives the vector for a subtree, or null to have it
/// widened from its operands; a Read or constant for which it gives null is
/// broadcast. A Load must be answered by Leaf. A Real product must not be,
/// since it could no longer fuse with its sum.
Expr widen(const Expr &E, unsigned Lanes,
           llvm::function_ref<Expr(const Expr &)> Leaf);

/// Whether each operation of E outside the addresses of its loads has a vector
/// form that gives the same bits and cannot trap on any values.
bool canWiden(const Expr &E);
/// The same for E's outermost operation alone.
bool canWidenOperation(const Expr &E);
/// Whether there are vectors of Ty.
bool fitsInLane(Type Ty);

/// The exact lane-wise operation for a maths function; empty if it has none.
llvm::StringRef laneWiseName(llvm::StringRef Callee);

} // namespace acccc

#endif
