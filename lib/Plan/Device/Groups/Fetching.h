#ifndef ACCCC_PLAN_DEVICE_GROUPS_FETCHING_H
#define ACCCC_PLAN_DEVICE_GROUPS_FETCHING_H

#include "Plan/Device/Addresses.h"
#include "Plan/Device/Groups/Points.h"

namespace acccc {

/// How a block's threads bring a slice of the operands from device memory into
/// their registers, and later from there into shared memory.
struct Fetching {
  /// Tests each element.
  Block Careful;
  /// For a run of slices in which the sum's counter meets no bound. Prepare
  /// tests the rows and columns once, and sets the pointers that Quick moves.
  Block Prepare;
  Block Quick;
  Block Stash;
};

/// The address in shared memory of an operand's slot, at a step of the slice.
using SlotAddress =
    llvm::function_ref<Expr(const Expr &Step, const Expr &Slot)>;

/// Adds the code for A's operand X, in the slice from First.
void addOperand(Fetching &Code, const Accumulation &A,
                const Accumulation::Operand &X, const Expr &First,
                SlotAddress AddressOf, const Points &Own, Addresses &Memory);

} // namespace acccc

#endif
