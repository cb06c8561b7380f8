#ifndef ACCCC_PLAN_COMPARE_COMPARE_H
#define ACCCC_PLAN_COMPARE_COMPARE_H

#include "Plan/Plan.h"

#include "llvm/ADT/ArrayRef.h"

namespace acccc {

struct ComparisonSetting {
  /// The fragment has a plan for a device.
  bool MayOffload = false;
  /// The plan's compiler may round any operation in a way of its own.
  bool RoundsFreely = false;
};

/// What --autocompare runs around a fragment's plans; see <acccc/compare.h>.
struct ComparisonPlans {
  /// Runs the fragment as written, on a shadow of memory. It changes nothing.
  Plan Before;
  /// Hands over the scalar results, and has all results compared.
  Plan After;
};

/// Gives nothing if the loops run as written, and none of them is asserted.
std::optional<ComparisonPlans> planComparison(Fragment &F,
                                              llvm::ArrayRef<Plan> Plans,
                                              const ComparisonSetting &Setting,
                                              Remarks &Out);

} // namespace acccc

#endif
