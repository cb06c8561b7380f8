#include "Plan/Outline.h"

#include "Analysis/Liveness.h"

#include "llvm/ADT/StringExtras.h"

namespace acccc {
namespace {

std::vector<Parameter> parametersOf(const Block &Body, const VarSet &After,
                                    const VarSet &Restricted) {
  const VarSet Results = common(assignedIn(Body), After);
  std::vector<Parameter> Parameters;
  for (const Var V : joined(liveBefore(Body, Results), Results))
    Parameters.push_back({.Name = V,
                          .IsShared = Results.contains(V),
                          .IsRestrict = Restricted.contains(V)});
  return Parameters;
}

void outlineIn(Block &B, const Liveness &After, const std::string &Stem,
               Plan &Out) {
  const std::vector<Liveness> Afters = livenessAfterEach(B, After);
  for (size_t At = 0; At < B.size(); ++At) {
    Stmt &S = B[At];
    if (!anyStmt(S,
                 [](const Stmt &Inner) { return Inner.Kind == Stmt::Invoke; }))
      continue;
    if (S.Kind != Stmt::Invoke) {
      const Liveness Inside = livenessInside(S, Afters[At]);
      outlineIn(S.Other, Inside, Stem, Out);
      outlineIn(S.Body, Inside, Stem, Out);
      continue;
    }
    VarSet Restricted;
    for (const Expr &E : S.Operands)
      addReads(E, Restricted);
    Routine R{.Where = S.Where,
              .Parameters = parametersOf(S.Body, Afters[At].Next, Restricted)};
    outlineIn(S.Body, {.Next = Afters[At].Next}, Stem, Out);
    R.Name = Stem + "_" + llvm::utostr(Out.Routines.size() + 1);
    R.Body = std::exchange(S.Body, {});
    S.Operands.clear();
    for (const Parameter &Each : R.Parameters)
      S.Operands.push_back(read(Each.Name));
    S.Label = Out.Routines.size();
    Out.Routines.push_back(std::move(R));
  }
}

} // namespace

Stmt routine(Block Body, SourceSpan Where, const VarSet &Restricted) {
  Stmt S{.Kind = Stmt::Invoke, .Where = std::move(Where)};
  for (const Var V : common(Restricted, liveBefore(Body)))
    S.Operands.push_back(read(V));
  S.Body = std::move(Body);
  return S;
}

VarSet resultsOf(const Fragment &F) {
  VarSet Results = assignedIn(F.Body);
  std::erase_if(Results, [](Var V) { return !V->IsOuter || !V->IsLiveOut; });
  return Results;
}

void outlineRoutines(const Fragment &F, Block Body, Plan &Out) {
  const VarSet Results = resultsOf(F);
  Routine Entry{.Name = F.Name, .Where = F.Where};
  for (const Parameter &Each : parametersOf(Body, Results, {}))
    if (Each.Name->IsOuter)
      Entry.Parameters.push_back(Each);
    else // It has no value yet, but may be passed on.
      Entry.Body.push_back(assign(Each.Name, number(Each.Name->Ty, 0)));
  outlineIn(Body, {.Next = Results}, F.Name, Out);
  append(Entry.Body, std::move(Body));
  Out.Routines.push_back(std::move(Entry));
}

} // namespace acccc
