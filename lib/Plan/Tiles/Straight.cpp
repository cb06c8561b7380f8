#include "Plan/Tiles/Straight.h"

#include "Analysis/Liveness.h"
#include "Plan/Vectors/Strides.h"
#include "Plan/Vectors/Widen.h"

#include "llvm/ADT/STLExtras.h"

namespace acccc {

bool isStraight(const Block &Body) {
  const auto IsPlain = [](const Stmt &S) {
    return (S.Kind == Stmt::Assign || S.Kind == Stmt::Store) &&
           canWiden(S.value());
  };
  const std::vector<MemoryUse> Uses = memoryUsesOf(Body);
  const auto IsMadeAnyway = [&](const MemoryUse &Use) {
    return llvm::any_of(Uses, [&](const MemoryUse &Other) {
      return Other.IsSure && Other.Ty == Use.Ty &&
             same(Other.Address, Use.Address);
    });
  };
  return !Body.empty() && llvm::all_of(Body, IsPlain) &&
         llvm::all_of(Uses, IsMadeAnyway);
}

bool carriesScalars(const Block &Body) {
  return !common(assignedIn(Body), liveBefore(Body)).empty();
}

} // namespace acccc
