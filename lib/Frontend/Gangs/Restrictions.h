#ifndef ACCCC_FRONTEND_GANGS_RESTRICTIONS_H
#define ACCCC_FRONTEND_GANGS_RESTRICTIONS_H

#include "Frontend/Gangs/Construct.h"

namespace acccc::gangs {

/// Gives an error for each thing that OpenACC forbids in the construct.
void checkRestrictions(const Construct &C, Diagnoser &Diags);

} // namespace acccc::gangs

#endif
