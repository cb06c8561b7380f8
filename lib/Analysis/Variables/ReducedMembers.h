#ifndef ACCCC_ANALYSIS_VARIABLES_REDUCEDMEMBERS_H
#define ACCCC_ANALYSIS_VARIABLES_REDUCEDMEMBERS_H

#include "Model/Stmt.h"

namespace acccc {

/// Gives each member that an asserted loop reduces into a base of its own,
/// where a record has other members in use and a subscript varies. Each can
/// then have its own copies, of its own type. Returns the code that sets those
/// bases, which the analysis must not see.
Block separateReducedMembers(Stmt &Loop, VariablePool &Variables);

} // namespace acccc

#endif
