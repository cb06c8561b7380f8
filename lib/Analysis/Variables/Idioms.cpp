#include "Analysis/Variables/Idioms.h"

#include "Analysis/Addresses/Accesses.h"
#include "Analysis/Slice.h"
#include "Analysis/Variables/Induction.h"
#include "Analysis/Variables/Reductions.h"

#include "llvm/ADT/STLExtras.h"

namespace acccc {
namespace {

/// Assigns V only if the loop runs, since only then may Value be read.
void startWith(const Stmt &Loop, Var V, const Expr &Value, Block &Before) {

  Before.push_back(
      assign(V, select(runsAtAll(Loop), Value, number(V->Ty, 0)), Loop.Where));
}

/// The load in Write's value of what Write stored one iteration earlier, if
/// that and the stored element are all that the loop touches of the array.
Expr findPrevious(const Access &Write, const Nest &N) {
  const Wide Step = Write.Offset.factorOf({N.Root.Counter});
  if (magnitude(Step) < Write.Ty.Bytes || N.varies(Write.Base) ||
      N.Symbols.varyingPart(Write.Offset).terms().size() != 1)
    return nullptr;
  const Access *Previous = nullptr;
  for (const Access &A : N.Accesses) {
    if (A.Base != Write.Base || &A == &Write ||
        (!A.IsWrite && A.Offset == Write.Offset))
      continue;
    if (Previous || A.IsWrite || A.Site != Write.Site || A.Ty != Write.Ty ||
        A.Offset != Write.Offset - Step || !A.IsCongruent ||
        !A.At.When.IsExact || A.At.When.Holds != Write.At.When.Holds)
      return nullptr;
    Previous = &A;
  }
  return Previous ? load(Write.Ty, Previous->Address, Previous->Source)
                  : nullptr;
}

} // namespace

std::vector<Hindrance> carryRunningSums(Stmt &Loop, Block &Before,
                                        const AnalysisSetting &Setting) {
  const auto IsCandidate = [](const Stmt &S) {
    return S.Kind == Stmt::Store && anyNode(S.value(), [&](const Expr &E) {
             return E->Kind == Op::Load && !same(E->Operands[0], S.address()) &&
                    same(rootOf(E->Operands[0]), rootOf(S.address()));
           });
  };
  if (hasLoop(Loop.Body) || llvm::none_of(Loop.Body, IsCandidate))
    return {};
  std::vector<Hindrance> Removed;
  const Block Code{Loop};
  const Nest N = describeNest(Code, {}, {});
  const VarSet Changing = assignedIn(Loop.Body);
  for (const Access &Write : llvm::reverse(N.Accesses)) {
    if (!Write.IsWrite ||
        (Write.Ty.isFloating() && Setting.StrictFloatingPoint) ||
        Write.Site != &Code[0].Body[Write.Statement])
      continue;
    const Expr Previous = findPrevious(Write, N);
    if (!Previous || Previous->Operands[0]->HasLoad ||
        readsAny(Previous, Changing) ||
        !updateOperator(Write.Site->value(), Previous))
      continue;
    Removed.push_back({.Kind = Hindrance::Carried,
                       .Name = Write.Source->Name,
                       .Earlier = Write.Source,
                       .Later = Previous->Source,
                       .IsPointer = !N.variableOf(Write.Base) ||
                                    !N.variableOf(Write.Base)->IsObject});
    const Var Sum = Setting.Variables.add(Write.Source->Name, Write.Ty);
    startWith(Loop, Sum, substitute(Previous, {{Loop.Target, Loop.begin()}}),
              Before);
    const auto At = Loop.Body.begin() + std::ptrdiff_t(Write.Statement);
    const Expr Value = rewrite(
        std::exchange(At->Operands.back(), read(Sum)),
        [&](const Expr &E) { return same(E, Previous) ? read(Sum) : nullptr; });
    Loop.Body.insert(At, assign(Sum, Value, At->Where));
  }
  return Removed;
}

void carryBestValues(Stmt &Loop, Block &Before, VariablePool &Variables) {
  if (hasStore(Loop))
    return;
  const VarSet Changing = assignedIn(Loop.Body);
  for (Stmt &S : Loop.Body) {
    if (S.Kind != Stmt::If || !S.Other.empty() || S.Body.size() != 1 ||
        S.Body[0].Kind != Stmt::Assign || !isComparison(S.condition()->Kind))
      continue;
    const Var Best = S.Body[0].Target;
    const Expr Position = S.Body[0].value();
    std::vector<Expr> Sides = S.condition()->Operands;
    const size_t Old = reads(Sides[0], Best) ? 0 : 1;
    const Expr Key = Sides[1 - Old];
    const auto IsOtherUpdate = [&](const Stmt &Other) {
      return Other.Target == Best && &Other != S.Body.data();
    };
    if (!Key->HasLoad || reads(Position, Best) ||
        reads(Sides[Old], Loop.Target) ||
        readsAny(Sides[Old], without(Changing, {Best})) ||
        !same(substitute(Sides[Old], {{Best, Position}}), Key) ||
        anyStmt(Loop.Body, IsOtherUpdate))
      continue;
    const Var Value = Variables.add(Best->Name, Key->Ty);
    startWith(Loop, Value, std::exchange(Sides[Old], read(Value)), Before);
    S.Operands = {withOperands(S.condition(), Sides)};
    S.Body.insert(S.Body.begin(), assign(Value, Key, S.Where));
  }
}

} // namespace acccc
