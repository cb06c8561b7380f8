#include "Plan/Plan.h"

namespace acccc {

Plan planFragment(Fragment &, const Machine &, const PlanOptions &, Remarks &) {
  return {};
}

std::string describe(const Plan &) { return {}; }

} // namespace acccc
