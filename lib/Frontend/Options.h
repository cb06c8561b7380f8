#ifndef ACCCC_FRONTEND_OPTIONS_H
#define ACCCC_FRONTEND_OPTIONS_H

#include "Feedback/Remark.h"
#include "Plan/Machine.h"

#include <set>

namespace acccc {

/// acccc's own flags, as they bear on one translation unit.
struct Options {
  PlanOptions Planning;
  /// -Mconcur: every outermost loop nest outside system headers is a region.
  bool AutoRegions = false;
  /// -acc or -fopenacc was given: legacy sections are start and length.
  bool SectionsHaveLengths = false;
  /// The groups that -Minfo and -Mneginfo ask for.
  std::set<RemarkGroup> Feedback;
  /// --print-plan, to standard output.
  bool PrintPlan = false;
  /// --emit: where the generated sources go in place of being compiled.
  std::string EmitDirectory;
};

} // namespace acccc

#endif
