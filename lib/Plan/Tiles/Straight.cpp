#include "Plan/Tiles/Straight.h"

#include "Analysis/Liveness.h"
#include "Plan/Vectors/Widen.h"

#include "llvm/ADT/STLExtras.h"

namespace acccc {

bool isWidenable(const Block &Body) {
  return !Body.empty() && llvm::all_of(Body, [](const Stmt &S) {
    return (S.Kind == Stmt::Assign || S.Kind == Stmt::Store) &&
           canWiden(S.value());
  });
}

bool isReachedAnyway(const MemoryUse &Use, const std::vector<MemoryUse> &Uses) {
  return llvm::any_of(Uses, [&](const MemoryUse &Other) {
    return Other.IsSure && Other.Ty == Use.Ty &&
           same(Other.Address, Use.Address);
  });
}

bool isStraight(const Block &Body) {
  const std::vector<MemoryUse> Uses = memoryUsesOf(Body);
  return isWidenable(Body) && llvm::all_of(Uses, [&](const MemoryUse &Use) {
           return isReachedAnyway(Use, Uses);
         });
}

bool carriesScalars(const Block &Body) {
  return !common(assignedIn(Body), liveBefore(Body)).empty();
}

} // namespace acccc
