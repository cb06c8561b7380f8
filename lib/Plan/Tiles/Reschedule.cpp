#include "Plan/Tiles/Reschedule.h"

#include "Analysis/Slice.h"
#include "Plan/Cost.h"
#include "Plan/Team.h"
#include "Plan/Tiles/Telling.h"
#include "Plan/Tiles/TileLoops.h"

#include "llvm/ADT/STLExtras.h"

namespace acccc {
namespace {

/// Whether a directive says how S is to run. An assertion does not: a new
/// schedule keeps every dependence that there may be.
bool hasClauses(const Stmt &S) {
  if (!S.Loop)
    return false;
  const LoopSchedule &Asked = S.Loop->Schedule;
  return !Asked.Levels.empty() || Asked.Unroll != 0 || Asked.IsKernel ||
         Asked.Collapse != 0 || Asked.Tile != 0 || !Asked.Cached.empty() ||
         !S.Loop->PrivateSections.empty();
}

/// How deep the loops of B nest, without those of a few iterations.
unsigned longDepthOf(const Block &B) {
  constexpr std::int64_t FewTrips = 7;
  unsigned Depth = 0;
  for (const Stmt &S : B)
    Depth = std::max(
        Depth,
        std::max(longDepthOf(S.Body), longDepthOf(S.Other)) +
            (S.isLoop() && constantTrips(S).value_or(FewTrips + 1) > FewTrips));
  return Depth;
}

/// The addresses that S stores through, or else those that it loads through.
VarSet basesOf(const Stmt &S, bool OfStores) {
  VarSet Bases;
  const auto Add = [&](const Expr &Address) {
    if (const Expr Root = rootOf(Address); Root->Kind == Op::Read)
      Bases.insert(Root->Name);
  };
  forEachStmt(S, [&](const Stmt &Each) {
    if (OfStores && Each.Kind == Stmt::Store)
      Add(Each.address());
    for (const Expr &Operand : Each.Operands)
      forEachNode(Operand, [&](const Expr &E) {
        if (!OfStores && E->Kind == Op::Load)
          Add(E->Operands[0]);
      });
  });
  return Bases;
}

/// The arrays that only Nests use, of all the program.
VarSet dyingIn(const Block &Nests, const Block &Whole) {
  std::map<Var, std::ptrdiff_t, VarOrder> Elsewhere;
  for (const auto &[Code, Sign] : {std::pair(&Whole, 1), std::pair(&Nests, -1)})
    forEachNode(*Code, [&](const Expr &E) {
      if (E->Kind == Op::Read && E->Ty.isAddress())
        Elsewhere[E->Name] += Sign;
    });
  VarSet Dying;
  for (const auto &[V, Uses] : Elsewhere)
    if (Uses == 0 && ((V->IsOuter && V->IsObject && !V->IsLiveOut) ||
                      anyStmt(Whole, [&](const Stmt &S) {
                        return S.Kind == Stmt::Storage && S.Target == V;
                      })))
      Dying.insert(V);
  return Dying;
}

/// The nests for the estimate of their work, which tiles do in vectors.
Block modelOf(const AffineNest &N) {
  Block Model = N.Code[0].Body;
  rewriteStmts(Model, [](Stmt S) {
    if (S.isLoop() && !hasLoop(S.Body))
      S.Vector.Kind = VectorHint::Checked;
    return only(std::move(S));
  });
  return Model;
}

Rescheduled assemble(const Stmt &Root, const Gain &Chosen, Tiler &T) {
  tellOfTiles(Root, Chosen, T);
  Block Body;
  for (const Tiling &Plan : Chosen.Tilings) {
    if (!Body.empty())
      Body.push_back(teamEffect("barrier", T.P.Member));
    append(Body, planTiles(Plan, T));
  }
  Stmt Tiles = sharedLoop(std::move(Body),
                          scope(T.P.Variables.newLabel(), modelOf(T.N)));
  for (const Expansion &Each : T.N.Expansions)
    Tiles = storage(Each.Address, read(Each.Bytes), only(std::move(Tiles)));
  return {T.N.Loads, Chosen.IsLarge, T.N.Guard, only(std::move(Tiles)),
          T.N.Fail};
}

std::optional<Rescheduled>
tryToGain(const Block &Nests, const Surroundings &Around, Planning &P,
          llvm::function_ref<bool(const AffineNest &)> IsPromising,
          llvm::function_ref<std::optional<Gain>(Tiler &)> Find) {
  AnalysisSetting Setting = P.Setting;
  // A schedule asks much more of isl than a verdict does.
  constexpr std::uint64_t MoreWork = 4;
  Setting.SolverBudget *= MoreWork;
  const std::unique_ptr<AffineNest> N =
      describeAffine(Nests, Around, Setting, IsPromising);
  if (!N)
    return std::nullopt;
  Tiler T{.N = *N, .P = P};
  std::optional<Rescheduled> Result;
  const bool HadEdge = P.HasEdge;
  P.Told.tentatively([&] {
    if (const std::optional<Gain> Chosen = Find(T))
      Result = assemble(Nests[0], *Chosen, T);
    if (T.IsStuck || N->Limit.isSpent())
      Result.reset();
    return Result.has_value();
  });
  // Where the nests are small, the tiles do not run.
  P.HasEdge = HadEdge;
  P.IsChanged |= Result.has_value();
  if (N->Limit.isSpent() || T.IsStuck)
    P.Told.note(Nests[0], RemarkKind::NotRescheduled,
                {N->Limit.isSpent() ? "it is over the solver's budget"
                                    : "its tiles have no simple bounds"});
  return Result;
}

} // namespace

std::optional<Rescheduled> reschedule(const Stmt &Nest, const LoopFacts &Facts,
                                      const Surroundings &Around, Planning &P) {
  const unsigned Depth = 1 + longDepthOf(Nest.Body);
  // Two loops, of which the outer is parallel, seldom gain.
  const bool WantsLanes = Nest.Body.size() > 1 &&
                          Facts.Strides.Contiguous != 0 &&
                          Facts.Strides.Far == 0;
  const bool MayHavePivot =
      Facts.isGuarded() && Facts.Strides.Still != 0 &&
      !common(basesOf(Nest, true), basesOf(Nest, false)).empty();
  const bool IsSettled =
      Facts.isParallel() &&
      (!Facts.Copies.empty() || (Depth == 2 && !WantsLanes && !MayHavePivot));
  if (!P.Options.Transform || Depth < 2 || IsSettled || Facts.IsOverBudget ||
      anyStmt(Nest, hasClauses))
    return std::nullopt;
  return tryToGain(
      {Nest}, Around, P,
      [&](const AffineNest &N) { return mayGain(N, Facts, P); },
      [&](Tiler &T) { return findGain(Facts, T); });
}

size_t countFusible(llvm::ArrayRef<Stmt> Code, const Planning &P) {
  if (!P.Options.Transform || !P.Options.allows(Transformation::Fusion))
    return 0;
  constexpr size_t MostNests = 12;
  VarSet Written;
  size_t Count = 0;
  size_t Useful = 0;
  for (const Stmt &S : Code.take_front(MostNests)) {
    if (S.Kind != Stmt::For || anyStmt(S, hasClauses) ||
        longDepthOf(S.Body) != longDepthOf(Code[0].Body))
      break;
    ++Count;
    if (!common(Written, basesOf(S, /*OfStores=*/false)).empty())
      Useful = Count;
    Written.merge(basesOf(S, /*OfStores=*/true));
  }
  return Useful;
}

std::optional<Rescheduled> fuseNests(const Block &Nests, const Block &Whole,
                                     const Surroundings &Around, Planning &P) {
  return tryToGain(Nests, Around, P, mayFuse, [&](Tiler &T) {
    return findFusion(dyingIn(Nests, Whole), T);
  });
}

} // namespace acccc
