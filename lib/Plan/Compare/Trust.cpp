#include "Plan/Compare/Trust.h"

#include "Analysis/LoopFacts.h"

namespace acccc {

LoopTrust trustOf(const Stmt &Loop, const LoopFacts &Facts) {
  LoopTrust Trust{.Where = Loop.Loop ? Loop.Loop->Where : Loop.Where,
                  .IsParallel = Facts.isParallel()};
  for (const ArrayCopy &Copy : Facts.Copies) {
    std::set<std::string> &Names = Copy.Combine ? Trust.Reduced : Trust.Scratch;
    Names.insert(Copy.Name);
    for (const Var V : Copy.Carriers)
      Names.insert(V->Name);
  }
  forEachStmt(Facts.Stores, [&](const Stmt &S) {
    if (S.Source)
      Trust.Cells.insert(S.Source->Text);
  });
  for (const Hindrance &Each : Facts.Overruled)
    if (Each.Kind == Hindrance::Scalar)
      Trust.Overruled.insert(Each.Name);
  Trust.Reduced.insert(Facts.NotPrivate.begin(), Facts.NotPrivate.end());
  return Trust;
}

} // namespace acccc
