#ifndef ACCCC_PLAN_VECTORS_REGISTERS_H
#define ACCCC_PLAN_VECTORS_REGISTERS_H

#include "Plan/Vectors/Strides.h"

namespace acccc {

/// Where a loop of B uses one element in all its iterations, keeps it in a
/// variable while that loop runs. Only addresses that read Counter are taken.
void keepInRegisters(Block &B, Var Counter, Separation &Arrays,
                     VariablePool &Variables);

} // namespace acccc

#endif
