#ifndef ACCCC_PLAN_DEVICE_INNERGUARDS_H
#define ACCCC_PLAN_DEVICE_INNERGUARDS_H

#include "Plan/Planning.h"

namespace acccc {

/// The guards of the loops inside a kernel. The host checks them before the
/// launch, for every run that those loops will have.
class InnerGuards {
public:
  InnerGuards(const LoopFacts &Root, Planning &P) : Root(Root), P(P) {}

  /// Whether Inner has no guard, or one that the host can check.
  bool canCheck(const LoopFacts &Inner);
  /// Adds to Out the check of such a loop, which leaves to the root's Fail.
  void require(const LoopFacts &Inner, Block &Out);

private:
  const LoopFacts &Root;
  Planning &P;
  std::map<const LoopSource *, Block> Checks;
};

} // namespace acccc

#endif
