#include "Plan/Compare/Compare.h"

#include "Analysis/Liveness.h"
#include "Analysis/Variables/Reductions.h"
#include "Model/Atomics.h"
#include "Plan/Compare/Calls.h"
#include "Plan/Compare/Sequential.h"
#include "Plan/Outline.h"

#include "llvm/ADT/STLExtras.h"

namespace acccc {
namespace {

using namespace compare;

bool commutes(const Stmt &Update) {
  const Expr &Value = Update.value();
  Expr Old;
  forEachNode(Value, [&](const Expr &E) {
    if (isAtomic(E))
      Old = E;
  });
  // Setting a flag is the same in any order.
  return Old ? updateOperator(Value, Old).has_value()
             : Value->Operands.empty() && !Value->Name;
}

/// Why S may rightly give other values in a plan; empty if it may not.
std::string freedomOf(const Stmt &S, bool IsAsserted, bool MayOffload) {
  if (IsAsserted && (isAtomicRead(S) || (isAtomicStore(S) && !commutes(S))))
    return "its values depend on the order of its atomic statements";
  const auto AsksWhere = [](const Expr &Operand) {
    return anyNode(Operand, [](const Expr &E) {
      return E->Kind == Op::Maths && E->Callee == "runs_on";
    });
  };
  return MayOffload && llvm::any_of(S.Operands, AsksWhere)
             ? "its values depend on where it runs"
             : "";
}

/// The warning for the first statement of B whose results are not defined.
std::optional<Remark> findFreedom(const Block &B, const LoopSource *Loop,
                                  bool MayOffload) {
  for (const Stmt &S : B) {
    if (std::string Why = freedomOf(S, Loop != nullptr, MayOffload);
        !Why.empty())
      return Remark{.Kind = RemarkKind::NotCompared,
                    .Where = Loop ? Loop->Where : S.Where,
                    .Arguments = {std::move(Why)}};
    const LoopSource *Inner = Loop ? Loop : S.Loop.get();
    for (const Block *Part : {&S.Other, &S.Body})
      if (std::optional<Remark> Found = findFreedom(*Part, Inner, MayOffload))
        return Found;
  }
  return std::nullopt;
}

/// A private variable has no defined value after its loop.
VarSet definedResults(const Fragment &F) {
  VarSet Results = resultsOf(F);
  forEachStmt(F.Body, [&](const Stmt &S) {
    if (S.Loop)
      for (const Var V : S.Loop->PrivateScalars)
        Results.erase(V);
  });
  return Results;
}

/// An entry that takes all by value, and leaves the work to a routine.
Plan planOf(Block Body, const std::string &Name, const SourceSpan &Where) {
  Routine Work{.Name = Name + "_1", .Where = Where};
  Stmt Call{.Kind = Stmt::Invoke, .Where = Where};
  for (const Var V : liveBefore(Body))
    if (V->IsOuter) {
      Work.Parameters.push_back({V});
      Call.Operands.push_back(read(V));
    } else {
      Work.Body.push_back(assign(V, number(V->Ty, 0)));
    }
  append(Work.Body, std::move(Body));
  Routine Entry{.Name = Name,
                .Where = Where,
                .Parameters = Work.Parameters,
                .Body = only(std::move(Call))};
  return {.Routines = {std::move(Work), std::move(Entry)}};
}

} // namespace

std::optional<ComparisonPlans> planComparison(Fragment &F,
                                              llvm::ArrayRef<Plan> Plans,
                                              const ComparisonSetting &Setting,
                                              Remarks &Out) {
  const VarSet Results = definedResults(F);
  Assertions Loops(Plans);
  Block Run = runInShadow(F, Results, Loops, Setting.RoundsFreely);
  if (!Loops.sawAny() && llvm::all_of(Plans, std::mem_fn(&Plan::isEmpty)))
    return std::nullopt;

  const SourceSpan &Region = F.Directive.Line != 0 ? F.Directive : F.Where;
  Block Before =
      only(tell(Setting.MayOffload ? "on_device" : "on_host",
                {text(F.Function), text(Region.File), small(Region.Line)}));
  if (std::optional<Remark> Freedom =
          findFreedom(F.Body, nullptr, Setting.MayOffload)) {
    Out.push_back(std::move(*Freedom));
    Before.push_back(tell("give_up"));
  }
  append(Before, std::move(Run));
  Before.push_back(tell("pause"));

  Block After;
  for (const auto [Number, V] : llvm::enumerate(Results))
    After.push_back(store(ask(AddressType, "actual", {small(Number)}), read(V),
                          ofRuntime()));
  After.push_back(tell("close"));
  return ComparisonPlans{
      planOf(std::move(Before), F.Name + "_in_order", F.Where),
      planOf(std::move(After), F.Name + "_compared", F.Where)};
}

} // namespace acccc
