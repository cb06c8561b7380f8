#ifndef ACCCC_PLAN_COMPARE_ASSERTIONS_H
#define ACCCC_PLAN_COMPARE_ASSERTIONS_H

#include "Plan/Plan.h"

#include "llvm/ADT/ArrayRef.h"

namespace acccc::compare {

/// What the runtime checks of an access; as for acccc_compare_access.
struct Checks {
  unsigned Levels = 0;
  unsigned Flags = 0;
};

/// Follows a walk through a fragment's loops, and knows which of them the plans
/// take for independent on the user's word, in an assertion or a `private`
/// clause.
class Assertions {
public:
  explicit Assertions(llvm::ArrayRef<Plan> Plans) : Plans(Plans) {}

  /// Gives the loop's level if it is such a one.
  std::optional<unsigned> enter(const LoopSource &Loop);
  void leave() { Around.pop_back(); }
  bool sawAny() const { return SawAny; }

  Checks checksOf(const Reference &Source, const Expr &Address) const;
  /// With the levels at which V must not carry a value between iterations.
  Checks checksOf(Var V) const;

private:
  struct Entered {
    const LoopSource *Loop;
    LoopTrust Trust;
    /// Its bit among the levels, or 0.
    unsigned Level = 0;
  };

  llvm::ArrayRef<Plan> Plans;
  std::vector<Entered> Around;
  bool SawAny = false;
};

} // namespace acccc::compare

#endif
