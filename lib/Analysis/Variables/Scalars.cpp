// Sorts the variables that a loop assigns: private, last value, reduction,
// selection, scan or recurrence.
#include "Analysis/Slice.h"
#include "Analysis/Study.h"

#include "llvm/ADT/STLExtras.h"

namespace acccc {
namespace {

/// The statements of Body that V's new value needs, with the same variables.
Block updatesOf(Block Body, Var V) {
  rewriteStmts(Body, [](Stmt S) {
    return S.Kind == Stmt::Store || S.Kind == Stmt::Assume ? Block()
                                                           : only(std::move(S));
  });
  removeDeadCode(Body, {V});
  return Body;
}

bool isScan(const Block &Body, Var V, const VarSet &Carried) {
  const Block Updates = updatesOf(Body, V);
  return isOnlyUpdated(Updates, V) &&
         common(liveBefore(Updates), Carried) == VarSet{V} &&
         !anyStmt(Updates,
                  [](const Stmt &S) { return S.Kind == Stmt::Storage; });
}

Hindrance hindranceFor(Hindrance::Class Kind, Var V, const Block &Body) {
  Hindrance O{.Kind = Kind, .Name = V->Name, .IsProven = true};
  anyStmt(Body, [&](const Stmt &S) {
    O.Where = S.Where;
    return S.Target == V;
  });
  return O;
}

/// An integer extreme with no companion can be found in any order.
Reduction asReduction(Block &Body, const Selection &Best) {
  const Op Kind = Best.IsMax ? Op::Max : Op::Min;
  rewriteStmts(Body, [&](Stmt S) {
    if (S.Kind != Stmt::If || !same(S.condition(), Best.Takes))
      return only(std::move(S));
    return only(assign(
        Best.Target, binary(Kind, read(Best.Target), read(Best.Key)), S.Where));
  });
  return {Best.Target, Kind};
}

} // namespace

VarSet classifyScalars(Stmt &Loop, Block &Before, Block &After,
                       const VarSet &LiveAfter, const AnalysisSetting &Setting,
                       LoopFacts &Out) {
  Block &Body = Loop.Body;
  const VarSet Assigned = assignedIn(Body);
  VarSet Private;
  for (const Var V : Loop.Loop->PrivateScalars)
    if (commonOperator(Body, V) && isOnlyUpdated(Body, V) &&
        LiveAfter.contains(V))
      Out.NotPrivate.push_back(V->Name);
    else
      Private.insert(V);
  const VarSet Carried = without(common(liveBefore(Body), Assigned), Private);
  VarSet Others = without(common(Assigned, LiveAfter), Carried);
  VarSet Recurrences;
  const auto Refuse = [&](Hindrance::Class Kind, Var V) {
    Out.Hindrances.push_back(hindranceFor(Kind, V, Body));
    Recurrences.insert(V);
  };
  for (const Var V : Carried) {
    const std::optional<Op> Kind = commonOperator(Body, V);
    const bool IsReduction = Kind && isOnlyUpdated(Body, V);
    const Hindrance Recurrence = hindranceFor(Hindrance::Scalar, V, Body);
    const std::optional<Op> Vouched =
        vouchedOperator(*Loop.Loop, V->Name, V->Ty);
    std::vector<const Reference *> Skipped;
    if (IsReduction || (Kind && isScan(Body, V, Carried))) {
      if (mayReorder(V->Name, V->Ty, *Loop.Loop, Setting))
        (IsReduction ? Out.Reductions : Out.Scans).push_back({V, *Kind});
      else
        Refuse(Hindrance::StrictOrder, V);
    } else if (const auto Truths = recogniseLogical(
                   Body, V, Before, After, Skipped, Setting.Variables)) {
      for (const Reference *Load : Skipped)
        Out.ReadsAhead.emplace(Load, Recurrence);
      Out.Reductions.push_back(*Truths);
    } else if (const auto Best =
                   recogniseSelection(Body, V, Setting.Variables)) {
      Others = without(std::move(Others), Best->Companions);
      if (V->Ty.isInteger() && Best->Companions.empty())
        Out.Reductions.push_back(asReduction(Body, *Best));
      else
        Out.Selections.push_back(*Best);
    } else if (Vouched) {
      Out.Reductions.push_back(
          {.Target = V, .Kind = *Vouched, .IsOpaque = true});
    } else {
      Refuse(Hindrance::Scalar, V);
    }
  }
  for (const Var V : Others)
    Out.LastValues.push_back(
        {.Target = V, .IsConditional = !alwaysAssigns(Body, V)});
  return Recurrences;
}

void checkScans(Study &S) {
  const Block &Body = S.N.Root.Loop->Body;
  std::erase_if(S.Out.Scans, [&](const Reduction &Scan) {
    std::set<const Reference *> Addends;
    forEachNode(updatesOf(Body, Scan.Target),
                [&](const Expr &E) { Addends.insert(E->Source.get()); });
    const auto IsFed = [&](const Access &Load) {
      return !Load.IsWrite && !Load.IsAhead &&
             Addends.contains(Load.Source.get()) &&
             llvm::any_of(S.N.Accesses, [&](const Access &Write) {
               const bool MayMeet =
                   Write.Base == Load.Base ||
                   ((S.N.varies(Write.Base) || S.N.varies(Load.Base)) &&
                    typesMayAlias(Write, Load));
               return Write.IsWrite && !Write.Promoted && MayMeet &&
                      (Write.Order < Load.Order || Load.isAtomic() ||
                       (Write.Statement == Load.Statement &&
                        Load.At.Loops.size() > 1));
             });
    };
    if (llvm::none_of(S.N.Accesses, IsFed))
      return false;
    S.Out.Hindrances.push_back(
        hindranceFor(Hindrance::Scalar, Scan.Target, Body));
    return true;
  });
}

} // namespace acccc
