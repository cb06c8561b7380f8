#include "Plan/Device/InnerGuards.h"

#include "Analysis/Slice.h"
#include "Plan/GuardCost.h"

namespace acccc {

bool InnerGuards::canCheck(const LoopFacts &Inner) {
  if (!Inner.isGuarded())
    return true;
  if (Inner.IsSpeculative || anyStmt(Inner.Guard, isInspection))
    return false;
  Block Check = Inner.Loads;
  append(Check, Inner.Guard);
  rewriteStmts(Check, [&](Stmt S) {
    return only(S.Kind == Stmt::Leave && S.Label == Inner.Fail
                    ? leave(Root.Fail)
                    : std::move(S));
  });
  unsigned Places = 0;
  Block Code = slice(
      {Root.Loop},
      [&](const Stmt &S, Stmt &Copy) {
        if (!S.isLoop() || S.Loop != Inner.Loop.Loop)
          return Block();
        ++Places;
        Block Both = Check;
        Both.push_back(std::move(Copy));
        Copy = scope(P.Variables.newLabel(), std::move(Both));
        return Block();
      },
      {}, P.Variables);
  const bool IsRight =
      Places == 1 && isUnaffected(Code, Root.Loop.Body) &&
      !anyStmt(Code, [](const Stmt &S) { return S.Kind == Stmt::Storage; });
  if (IsRight)
    Checks[Inner.Loop.Loop.get()] = std::move(Code);
  return IsRight;
}

void InnerGuards::require(const LoopFacts &Inner, Block &Out) {
  if (!Inner.isGuarded())
    return;
  append(Out, Checks.at(Inner.Loop.Loop.get()));
  P.Told.guarded(Inner.Loop, Inner);
}

} // namespace acccc
