#include "Model/Simplify.h"

#include "Model/Simplify/Steps.h"

namespace acccc {
namespace {

VarSet variablesInClauses(const Block &B) {
  VarSet Result;
  forEachStmt(B, [&](const Stmt &S) {
    if (!S.Loop)
      return;
    for (const Section &Private : S.Loop->PrivateSections)
      for (const Expr &Part : {Private.Base, Private.Offset, Private.Bytes})
        if (Part)
          addReads(Part, Result);
  });
  return Result;
}

/// A round peels one layer of objects that point to objects, so few are needed.
void settle(Block &B, Simplification &State) {
  constexpr int MostRounds = 24;
  State.Changed = true;
  for (int Round = 0; Round < MostRounds && State.Changed; ++Round) {
    State.Changed = false;
    straightenControl(B, State);
    dropUnusedValues(B, State);
    propagateValues(B, State);
    dropUnusedValues(B, State);
    scalarizeStorage(B, State);
    if (!State.Changed && !State.AddressesOnly)
      delayUpdates(B, State);
  }
}

} // namespace

Displacement displacementOf(const Expr &Address) {
  const bool IsField = Address->Kind == Op::Field;
  if (!IsField && (Address->Kind != Op::Advance ||
                   Address->Operands[1]->Kind != Op::Integer))
    return {.Base = Address};
  Displacement Result = displacementOf(Address->Operands[0]);
  Result.Bytes += Address->Value * (IsField ? 1 : Address->Operands[1]->Value);
  return Result;
}

void simplify(Fragment &F, Scaffolding Added) {
  Simplification State{.Variables = F.Variables,
                       .Added = std::move(Added),
                       .Pinned = variablesInClauses(F.Body)};
  settle(F.Body, State);
  State.AddressesOnly = false;
  settle(F.Body, State);
  splitChoices(F.Body, State);
}

} // namespace acccc
