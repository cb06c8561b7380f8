#ifndef ACCCC_PLAN_REMARKS_REPORTINTENSITY_H
#define ACCCC_PLAN_REMARKS_REPORTINTENSITY_H

#include "Plan/Planning.h"

namespace acccc {

/// Gives each of the user's loops its intensity, in the tiles that P chose.
void reportIntensity(Planning &P, Remarks &Out);

} // namespace acccc

#endif
