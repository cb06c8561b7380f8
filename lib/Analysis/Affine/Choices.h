#ifndef ACCCC_ANALYSIS_AFFINE_CHOICES_H
#define ACCCC_ANALYSIS_AFFINE_CHOICES_H

#include "Model/Stmt.h"

namespace acccc {

/// Turns each If that only chooses a value into an expression, and each choice
/// of the lesser or greater integer into Min or Max.
void flattenChoices(Block &B);

/// Whether all that Body does with the Real V is to keep in it the greatest of
/// some magnitudes, as a test of convergence does. Their order then does not
/// matter, unless V starts as a NaN or as -0.
bool keepsGreatestMagnitude(const Block &Body, Var V);

} // namespace acccc

#endif
