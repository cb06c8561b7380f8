#include "Plan/Plan.h"

#include "Plan/Outline.h"

namespace acccc {

Plan planFragment(Fragment &F, const Machine &, const PlanOptions &Options,
                  Remarks &) {
  Plan P{.DeclineLabel = F.Variables.newLabel()};
  if (Options.Transform)
    outlineRoutines(F, {routine(F.Body, F.Where)}, P);
  return P;
}

std::string describe(const Plan &) { return {}; }

} // namespace acccc
