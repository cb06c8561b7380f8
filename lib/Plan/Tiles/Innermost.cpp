#include "Plan/Tiles/Innermost.h"

#include "Analysis/Slice.h"
#include "Analysis/Variables/Induction.h"
#include "Plan/Lanes/Vectorize.h"
#include "Plan/Tiles/WholeVectors.h"

#include "llvm/ADT/STLExtras.h"

namespace acccc {
namespace {

VarSet reducedIn(const AffineNest &N) {
  VarSet Targets;
  for (const Reduction &Each : N.Reductions)
    Targets.insert(Each.Target);
  return Targets;
}

/// Has a variable stand for the element at Address, throughout Body.
void keepInVariable(Block &Body, const Expr &Address, Var V) {
  rewriteExprs(Body, [&](const Expr &E) {
    return E->Kind == Op::Load && E->Ty == V->Ty &&
                   same(E->Operands[0], Address)
               ? read(V)
               : nullptr;
  });
  rewriteStmts(Body, [&](Stmt S) {
    return only(S.Kind == Stmt::Store && same(S.address(), Address)
                    ? assign(V, S.value(), S.Where)
                    : std::move(S));
  });
}

/// A tile's own array needs no memory if each element is used in one place.
void dropShortLived(Block &Body, const DependenceGraph &G, Tiler &T) {
  for (const Symbol Array : T.Shrunk) {
    std::set<const Reference *> Uses;
    bool IsLocal = true;
    for (const Statement &S : T.N.Statements)
      for (const Touch &Each : S.Touches)
        if (Each.Array == Array) {
          Uses.insert(Each.Source);
          IsLocal &=
              std::ranges::count(G.Parts, &S, &DependenceGraph::Part::Of) != 0;
        }
    const auto Write = llvm::find_if(Body, [&](const Stmt &S) {
      return S.Kind == Stmt::Store && Uses.contains(S.Source.get());
    });
    if (!IsLocal || Write == Body.end())
      continue;
    const Expr Address = Write->address();
    const Type Ty = Write->value()->Ty;
    forEachNode(Body, [&](const Expr &E) {
      IsLocal &= !Uses.contains(E->Source.get()) ||
                 (E->Ty == Ty && same(E->Operands[0], Address));
    });
    if (IsLocal)
      keepInVariable(Body, Address, T.P.Variables.add(Write->Source->Name, Ty));
  }
}

LoopFacts factsOf(const Stmt &Loop, const DependenceGraph &G, size_t Depth,
                  const AffineNest &N) {
  LoopFacts Facts;
  const VarSet Assigned = assignedIn(Loop.Body);
  for (const Reduction &Each : N.Reductions)
    if (Assigned.contains(Each.Target))
      Facts.Reductions.push_back(Each);
  for (const DependenceGraph::Part &Part : G.Parts)
    for (const Touch &Each : Part.Of->Touches) {
      Facts.Strides.Still += Each.Moves[Depth] == Move::Still;
      Facts.Strides.Contiguous += Each.Moves[Depth] == Move::Next;
      Facts.Strides.Near += Each.Moves[Depth] == Move::Near;
      Facts.Strides.Far += Each.Moves[Depth] == Move::Far;
    }
  return Facts;
}

/// Whether all that Loop carries is the element that its last statement stores.
bool onlyUpdates(const Stmt &Loop, const DependenceGraph &G) {
  const Block &Body = Loop.Body;
  return G.Parts.size() == 1 && !Body.empty() &&
         Body.back().Kind == Stmt::Store && G.onlyUpdates() &&
         llvm::all_of(llvm::drop_end(Body),
                      [](const Stmt &S) { return S.Kind == Stmt::Assign; }) &&
         !Body.back().address()->HasLoad &&
         !readsAny(Body.back().address(), assignedIn(Loop)) &&
         // Another type, or spelling of its address, would miss the register.
         llvm::all_of(G.Parts[0].Of->Touches, [&](const Touch &Each) {
           const Touch &Write =
               *G.Parts[0].Of->touchOf(Body.back().Source.get());
           return Each.Array != Write.Array ||
                  Each.Subscripts != Write.Subscripts || !Each.Of ||
                  (Each.Ty == Write.Ty &&
                   same(Each.Of->Address, Write.Of->Address));
         });
}

} // namespace

Block instantiate(const DependenceGraph &G, Tiler &T) {
  Block Code;
  for (const DependenceGraph::Part &Part : G.Parts) {
    Substitution Counters;
    for (const auto &[Counter, Value] : Part.Values)
      Counters[T.N.Names.at(Counter)] = T.valueOf(Value);
    Block Body = Part.Of->Body;
    rewriteExprs(Body, [&](const Expr &E) { return substitute(E, Counters); });
    renameVariables(Body, without(assignedIn(Body), reducedIn(T.N)),
                    T.P.Variables);
    append(Code, std::move(Body));
  }
  dropShortLived(Code, G, T);
  return Code;
}

Block planInnermost(Stmt Loop, const DependenceGraph &G, size_t Depth,
                    bool IsLong, Tiler &T) {
  const Stmt &Written = *G.Parts[G.heaviest()].Of->Loops[Depth]->Written;
  Loop.Loop = Written.Loop;
  Loop.Where = Written.Where;
  LoopFacts Facts = factsOf(Loop, G, Depth, T.N);
  Surroundings Around{.After = {.Next = reducedIn(T.N)}};
  // LLVM has no lanes for a maximum that it must keep exact.
  if (llvm::any_of(Facts.Reductions, isRealMaximum))
    return only(std::move(Loop));
  if (G.isParallel(G.counters(Depth))) {
    std::optional<Block> Code = IsLong && T.allows(Transformation::OuterVectors)
                                    ? inWholeVectors(Loop, G, T)
                                    : std::nullopt;
    if (!Code)
      Code = planCheckedLoop(Loop, Facts, Around, T.P);
    for (const DependenceGraph::Part &Each : G.Parts)
      T.P.Told.likewise(*Each.Of->Loops[Depth]->Written, Loop);
    return std::move(*Code);
  }
  if (!onlyUpdates(Loop, G) || !T.allows(Transformation::RegisterTiling))
    return only(std::move(Loop));

  const Stmt Store = Loop.Body.back();
  const Var Total = T.P.Variables.add(Store.Source->Name, Store.value()->Ty);
  keepInVariable(Loop.Body, Store.address(), Total);
  const Expr Runs = runsAtAll(Loop);
  Block Code{assign(Total, load(Total->Ty, Store.address(), Store.Source))};
  const std::optional<Op> Kind = commonOperator(Loop.Body, Total);
  if (Kind && isOnlyUpdated(Loop.Body, Total) && Facts.Strides.Far == 0 &&
      !(Total->Ty.isFloating() && T.P.Options.StrictFloatingPoint)) {
    Facts.Reductions.push_back({Total, *Kind});
    Around.After.Next.insert(Total);
    append(Code, planCheckedLoop(std::move(Loop), Facts, Around, T.P));
  } else {
    Code.push_back(std::move(Loop));
  }
  Code.push_back(
      store(Store.address(), read(Total), Store.Source, Store.Where));
  return provided(Runs, std::move(Code));
}

} // namespace acccc
