#include "Plan/Tiles/Reschedule.h"

#include "Analysis/Slice.h"
#include "Plan/Cost.h"
#include "Plan/Profile/Hooks.h"
#include "Plan/Threads/Team.h"
#include "Plan/Tiles/Swaps.h"
#include "Plan/Tiles/Telling.h"
#include "Plan/Tiles/TileLoops.h"
#include "Plan/Vectors/Strides.h"

#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"

namespace acccc {
namespace {

/// How deep the loops of B nest, without those of a few iterations.
unsigned longDepthOf(const Block &B) {

  unsigned Depth = 0;
  for (const Stmt &S : B)
    Depth =
        std::max(Depth, std::max(longDepthOf(S.Body), longDepthOf(S.Other)) +
                            (S.isLoop() &&
                             constantTrips(S).value_or(MostUnrolledTrips + 1) >
                                 MostUnrolledTrips));
  return Depth;
}

/// Hashes of the addresses that S stores through, or else that it loads
/// through.
std::set<size_t> basesOf(const Stmt &S, bool OfStores) {
  std::set<size_t> Bases;
  for (const MemoryUse &Use : memoryUsesOf({S}))
    if (Use.IsStore == OfStores)
      Bases.insert(rootOf(Use.Address)->Hash);
  return Bases;
}

bool loadsFrom(const Stmt &S, const std::set<size_t> &Bases) {
  return llvm::any_of(basesOf(S, /*OfStores=*/false),
                      [&](size_t Base) { return Bases.contains(Base); });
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
Block modelOf(const AffineNest &N, const Gain &Chosen) {
  // A register tile does the work of so many rows and steps in the time of one.
  std::map<const LoopSource *, std::int64_t> Shortened;
  for (const Tiling &Plan : Chosen.Tilings)
    if (const Product *Shape = Plan.product();
        Plan.isBoxProduct() && Shape->Lanes > 1) {
      const auto &Loops = Plan.heaviest().Loops;
      Shortened[Loops[Shape->Row]->Written->Loop.get()] = Shape->Rows;
      Shortened[Loops[Shape->Sum]->Written->Loop.get()] = Shape->Vectors;
    }
  Block Model = N.Code[0].Body;
  rewriteStmts(Model, [&](Stmt S) {
    if (Shortened.contains(S.Loop.get()))
      S.Step *= Shortened.at(S.Loop.get());
    if (S.isLoop() && !hasLoop(S.Body))
      S.Vector.Kind = VectorHint::Checked;
    return only(std::move(S));
  });
  return Model;
}

Rescheduled assemble(const Stmt &Root, const Gain &Chosen, Tiler &T) {
  for (const Expansion &Each : T.N.Expansions) {
    T.N.Guard.push_back(
        ifThen(binary(Op::Equal, read(Each.Bytes), index(Expansion::TooLarge)),
               {leave(T.N.Fail)}));
    T.N.Checks.push_back("an array for " + Each.Scalar->Name +
                         " is of a moderate size");
  }
  tellOfTiles(Root, Chosen, T);
  Block Body;
  for (const Tiling &Plan : Chosen.Tilings) {
    if (!Body.empty())
      Body.push_back(teamEffect("barrier", T.P.Member));
    append(Body, planTiles(Plan, T));
  }
  Body = timeSharedLoop(std::move(Body), T.N.Code[0].Body, Root.Where,
                        T.P.Variables);
  Stmt Tiles = sharedLoop(
      std::move(Body), scope(T.P.Variables.newLabel(), modelOf(T.N, Chosen)));
  for (const Expansion &Each : T.N.Expansions)
    Tiles = storage(Each.Address, read(Each.Bytes), only(std::move(Tiles)));
  return {.Loads = T.N.Loads,
          .IsLarge = Chosen.IsLarge,
          .Guard = T.N.Guard,
          .Tiles = only(std::move(Tiles)),
          .Fail = T.N.Fail};
}

std::optional<Rescheduled>
tryToGain(const Block &Nests, const Surroundings &Around, Planning &P,
          llvm::function_ref<bool(const AffineNest &)> IsPromising,
          llvm::function_ref<std::optional<Gain>(Tiler &)> Find) {
  if (!P.hasRoomForVersion(Nests[0]))
    return std::nullopt;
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
    if (const std::optional<Gain> Chosen =
            N->Limit.isSpent() ? std::nullopt : Find(T))
      Result = assemble(Nests[0], *Chosen, T);
    if (T.IsStuck || N->Limit.isSpent())
      Result.reset();
    return Result.has_value();
  });
  // Where the nests are small, the tiles do not run.
  P.HasEdge = HadEdge;
  P.IsChanged |= Result.has_value();
  P.ExtraVersions += Result.has_value();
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
      Facts.isGuarded() && loadsFrom(Nest, basesOf(Nest, /*OfStores=*/true));
  const bool HasScratch = llvm::any_of(
      Facts.Copies, [](const ArrayCopy &Each) { return !Each.Combine; });
  const bool IsSettled =
      Facts.isParallel() &&
      (HasScratch || (Depth == 2 && (!Facts.Copies.empty() ||
                                     (!WantsLanes && !MayHavePivot))));
  if (!P.Options.Transform || Depth < 2 || IsSettled || Facts.IsOverBudget ||
      anyStmt(Nest, hasClauses))
    return std::nullopt;
  const auto Try = [&](const Stmt &Loop, const Surroundings &Here) {
    return tryToGain(
        {Loop}, Here, P,
        [&](const AffineNest &N) { return mayGain(N, Facts, P); },
        [&](Tiler &T) { return findGain(Facts, T); });
  };
  std::optional<Rounds> Cut = roundsOf(Nest, Around, P.Variables);
  if (!Cut)
    return Try(Nest, Around);
  Surroundings Here = Around;
  Here.After.Next = joined(liveBefore(Cut->Rest), Around.After.Next);
  std::optional<Rescheduled> New = Try(Cut->Whole, Here);
  if (!New)
    return std::nullopt;
  P.Told.note(Nest, RemarkKind::Unrolled, {llvm::utostr(Cut->Steps)});
  P.Told.decide(Nest, "unroll(" + llvm::utostr(Cut->Steps) + ")");
  append(Cut->Start, std::move(New->Loads));
  New->Loads = std::move(Cut->Start);
  New->Tiles.push_back(std::move(Cut->Skip));
  New->Rest = std::move(Cut->Rest);
  return New;
}

size_t countFusible(llvm::ArrayRef<Stmt> Code, const Planning &P) {
  if (!P.Options.Transform || !P.Options.allows(Transformation::Fusion))
    return 0;
  constexpr size_t MostNests = 12;
  std::set<size_t> Written;
  size_t Nests = 0;
  size_t Useful = 0;
  for (const auto &[At, S] : llvm::enumerate(Code)) {
    // This starts the counter of a While.
    if (At != 0 && S.Kind == Stmt::Assign && !S.value()->HasLoad)
      continue;
    if (!S.isLoop() || ++Nests > MostNests || anyStmt(S, hasClauses) ||
        longDepthOf(S.Body) != longDepthOf(Code[0].Body))
      break;
    if (loadsFrom(S, Written))
      Useful = At + 1;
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
