#ifndef ACCCC_PLAN_COMPARE_SEQUENTIAL_H
#define ACCCC_PLAN_COMPARE_SEQUENTIAL_H

#include "Plan/Compare/Assertions.h"

namespace acccc::compare {

/// F's statements as written, with each load and store sent through the
/// runtime. At their end they hand over Results, in order.
Block runInShadow(Fragment &F, const VarSet &Results, Assertions &Loops,
                  bool RoundsFreely);

} // namespace acccc::compare

#endif
