#include "Plan/Tiles/Swaps.h"

#include "Analysis/Variables/Induction.h"
#include "Plan/Tiles/Tiler.h"

#include "llvm/ADT/STLExtras.h"

namespace acccc {
namespace {

bool copiesAddress(const Stmt &S) {
  return S.Kind == Stmt::Assign && S.Target->Ty.isAddress() &&
         S.value()->Kind == Op::Read;
}

/// Adds one step to Round, with each pointer as the value that Held gives it.
void addStep(const Block &Step, Substitution &Held, Block &Round) {
  for (const Stmt &S : Step) {
    if (copiesAddress(S)) {
      Held[S.Target] = substitute(S.value(), Held);
      continue;
    }
    Block Copy{S};
    rewriteExprs(Copy, [&](const Expr &E) { return substitute(E, Held); });
    append(Round, std::move(Copy));
  }
}

} // namespace

std::optional<Rounds> roundsOf(const Stmt &Loop, const Surroundings &Around,
                               VariablePool &Variables) {
  if (Loop.Kind != Stmt::For || llvm::none_of(Loop.Body, copiesAddress) ||
      leavesEarly(Loop))
    return std::nullopt;
  VarSet Passed;
  VarSet Others;
  for (const Stmt &S : Loop.Body)
    (copiesAddress(S) ? Passed : Others).merge(assignedIn(S));
  const VarSet Carried = common(Passed, liveBefore(Loop.Body));
  if (Carried.empty() || !common(Passed, Others).empty() ||
      !common(without(Passed, Carried), Around.After.Next).empty() ||
      llvm::any_of(Loop.Body,
                   [&](const Stmt &S) {
                     return copiesAddress(S) &&
                            Others.contains(S.value()->Name);
                   }) ||
      llvm::any_of(Loop.Operands, [&](const Expr &E) {
        return E->HasLoad || readsAny(E, assignedIn(Loop));
      }))
    return std::nullopt;

  const Var Round = Variables.add(Loop.Target->Name, IndexType);
  const auto IsBack = [&](const Substitution &Held) {
    return llvm::all_of(Carried, [&](Var V) { return isRead(Held.at(V), V); });
  };
  for (const unsigned Steps : {2, 3}) {
    Substitution Held;
    Block Body;
    for (unsigned Step = 0; Step < Steps; ++Step) {
      Held[Loop.Target] =
          counterAfter(Loop, plus(times(read(Round), index(Steps)), Step));
      addStep(Loop.Body, Held, Body);
    }
    if (!IsBack(Held))
      continue;
    const Var Count = Variables.add("rounds", IndexType);
    const Var First =
        Variables.add(Loop.Target->Name + "_first", Loop.Target->Ty);
    Rounds Cut{
        .Start = {assign(Count, binary(Op::Div, tripsOf(Loop), index(Steps))),
                  assign(First, Loop.begin())},
        .Whole = forLoop(Round, index(0), read(Count), 1, std::move(Body),
                         Loop.Loop),
        .Skip =
            assign(First, counterAfter(Loop, times(read(Count), index(Steps)))),
        .Rest = Loop,
        .Steps = Steps};
    Cut.Whole.Where = Loop.Where;
    Cut.Rest.Operands[0] = read(First);
    return Cut;
  }
  return std::nullopt;
}

} // namespace acccc
