// Decides whether a nest is rescheduled, and for which sizes.
#include "Plan/Tiles/Gain.h"

#include "Analysis/Guards/Guard.h"
#include "Plan/Tiles/Fusion.h"
#include "Plan/Tiles/Products/Ends.h"

#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/Sequence.h"

namespace acccc {
namespace {

using Loops = llvm::ArrayRef<const AffineLoop *>;

size_t farAlong(const Statement &S, size_t Depth) {
  return llvm::count_if(S.Touches, [&](const Touch &Each) {
    return Each.Moves[Depth] == Move::Far;
  });
}

/// Whether S walks down columns, and would not with another loop innermost.
bool wantsInterchange(const Statement &S) {
  return S.depth() > 1 && farAlong(S, S.depth() - 1) > 0 &&
         farAlong(S, laneLoopOf(S)) == 0;
}

/// A perfect nest gets its loops interchanged without a new schedule. Many
/// scalars do better in the lanes of the outer loop than in arrays.
bool gainsStrides(const AffineNest &N, const PlanOptions &Options) {
  constexpr size_t FewScalars = 2;
  return Options.allows(Transformation::Interchange) &&
         (N.Expansions.size() <= FewScalars ||
          !Options.allows(Transformation::OuterVectors)) &&
         llvm::none_of(N.Reductions, isRealMaximum) &&
         N.Statements.size() > 1 && wantsInterchange(N.heaviest());
}

/// Whether all iterations of the outermost loop read a part of what it writes.
bool mayHavePivot(const AffineNest &N) {
  const std::vector<Touch> &Touches = N.Statements[0].Touches;
  return N.Statements.size() == 1 &&
         llvm::any_of(Touches, [&](const Touch &Read) {
           return Read.Moves[0] == Move::Still &&
                  llvm::any_of(Touches, [&](const Touch &Write) {
                    return Write.IsWrite && Write.Array == Read.Array;
                  });
         });
}

/// That each of Each has LeastTrips, and that all of them have LeastPoints.
Expr isAtLeast(Loops Each, Wide LeastTrips, std::int64_t LeastPoints,
               const Tiler &T) {
  if (T.P.Options.IgnoreCost)
    return boolean(true);
  Expr AreLong = boolean(true);
  Expr Points = index(1);
  for (const AffineLoop *L : Each) {
    const Expr Trips = expressionOf(L->High - L->Low + 1, T.N.N.Symbols);
    AreLong = binary(Op::And, AreLong,
                     binary(Op::GreaterEqual, Trips, index(LeastTrips)));
    // Cut at each step, so that it cannot overflow.
    const auto Cut = [&](const Expr &E) {
      return binary(Op::Min, E, index(LeastPoints));
    };
    Points = Cut(times(Points, Cut(Trips)));
  }
  return binary(Op::And, AreLong,
                binary(Op::GreaterEqual, Points, index(LeastPoints)));
}

constexpr Wide FewTrips = 8;

/// That the data of one pass over these loops outgrows a core's own caches.
Expr outgrowsCache(Loops Space, const DependenceGraph &G, const Tiler &T) {
  return isAtLeast(Space, FewTrips, T.P.Target.Level2Bytes / bytesPerPoint(G),
                   T);
}

/// That the loops of N's statements at one depth cover much the same values.
/// Tiles cover the gaps between them too.
Expr lieTogether(const AffineNest &N) {
  const Statement &Main = N.heaviest();
  Expr Together = boolean(true);
  for (const Statement &S : N.Statements)
    for (const auto &[Own, Other] : llvm::zip(S.Loops, Main.Loops))
      for (const Polynomial &Gap :
           {Own->Low - Other->High, Other->Low - Own->High}) {
        constexpr Wide SmallGap = 1 << 10;
        Together = binary(Op::And, Together,
                          binary(Op::LessEqual, expressionOf(Gap, N.N.Symbols),
                                 index(SmallGap)));
      }
  return Together;
}

/// For which sizes Plan repays its tiles; null for none.
Expr whenTilesPay(const Tiling &Plan, const LoopFacts &Root, const Tiler &T) {
  const Statement &S = Plan.heaviest();
  if (const Product *Shape = Plan.product()) {
    const std::array Three{S.Loops[Shape->Row], S.Loops[Shape->Lane],
                           S.Loops[Shape->Sum]};
    constexpr std::int64_t ForFactors = 1 << 15;
    constexpr std::int64_t InEachProduct = 1 << 8;
    constexpr std::int64_t InAll = 1 << 11;
    return Plan.isPlainProduct()
               ? binary(Op::And, isAtLeast(Three, 2, InEachProduct, T),
                        isAtLeast(S.Loops, 1, InAll, T))
               : isAtLeast(Three, 2 * FewTrips, ForFactors, T);
  }
  // Its loop would lose the lanes that it has when the nest runs as written.
  if (Root.isParallel() || (Plan.Kind != Tiling::Pipeline &&
                            llvm::any_of(T.N.Reductions, isRealMaximum)))
    return nullptr;
  if (Plan.TilesTime && Plan.Kind != Tiling::Pipeline)
    return binary(Op::And, isAtLeast(S.Loops[0], 2, 2, T),
                  outgrowsCache(Loops(S.Loops).drop_front(), Plan.G, T));
  // With a sum innermost, a triangular solve has vectors and nothing to reuse.
  const bool OnlySums =
      S.depth() == 2 && llvm::all_of(S.Touches, [](const Touch &Each) {
        return !Each.IsWrite || Each.Moves[1] == Move::Still;
      });
  // Rows that are parallel in themselves keep the team busy with no skew.
  const auto HasParallelRows = [&] {
    return S.depth() == 2 && Plan.G.Parts.size() == 1 &&
           Plan.G.along(Plan.G.counters(0)).Edges.empty();
  };
  constexpr std::int64_t LeastPoints = 1 << 17;
  if (Plan.Kind != Tiling::Pipeline || OnlySums || HasParallelRows())
    return nullptr;
  return binary(
      Op::And,
      isAtLeast(S.Loops, Plan.TilesTime ? 1 : FewTrips, LeastPoints, T),
      isAtLeast(Loops(S.Loops).drop_front(), FewTrips, 1, T));
}

} // namespace

bool mayGain(const AffineNest &N, const LoopFacts &Root, Planning &P) {
  if (N.heaviest().depth() < 2 ||
      (!N.Expansions.empty() && !P.Options.allows(Transformation::Expansion)))
    return false;
  // Only a product has the work to pay for the inspection of its rows.
  if (!N.Tables.empty())
    return productOf(N.heaviest(), P).has_value();
  return !Root.isParallel() || mayHavePivot(N) || gainsStrides(N, P.Options) ||
         llvm::any_of(N.Statements, [&](const Statement &S) {
           return productOf(S, P).has_value();
         });
}

bool mayFuse(const AffineNest &N) {
  const size_t Depth = N.heaviest().depth();
  return Depth > 0 && N.Expansions.empty() && N.Tables.empty() &&
         llvm::none_of(N.Reductions, isRealMaximum) &&
         N.Statements.front().Loops != N.Statements.back().Loops &&
         llvm::all_of(N.Statements, [&](const Statement &S) {
           return S.depth() == Depth && laneLoopOf(S) + 1 == Depth &&
                  farAlong(S, Depth - 1) == 0;
         });
}

std::optional<Gain> findGain(const LoopFacts &Root, Tiler &T) {
  DependenceGraph G = findGraph(T.N);
  const Statement &Main = T.N.heaviest();
  Gain Found{.IsLarge = boolean(false)};
  constexpr std::int64_t LeastPoints = 1 << 12;
  if (G.Parts.size() == 1 && T.allows(Transformation::Splitting))
    if (std::optional<DependenceGraph> Split = splitAtPivot(G, 0)) {
      G = std::move(*Split);
      T.tell(*Main.Loops[0], RemarkKind::SplitAt, "split");
      Found.IsLarge = isAtLeast(Main.Loops, FewTrips, LeastPoints, T);
    }
  for (const std::vector<size_t> &Group : groupsOf(G, T)) {
    Found.Tilings.push_back(chooseTiling(G.subgraph(Group), T));
    const Tiling &Plan = Found.Tilings.back();
    if (Plan.heaviest().depth() != Main.depth())
      continue;
    if (Plan.Kind == Tiling::Alone)
      return std::nullopt;
    if (const Expr Pays = whenTilesPay(Plan, Root, T);
        Pays && isInteger(Found.IsLarge, 0))
      Found.IsLarge = Pays;
  }
  if (isInteger(Found.IsLarge, 0) && gainsStrides(T.N, T.P.Options) &&
      llvm::all_of(G.Parts,
                   [](const DependenceGraph::Part &Each) {
                     return Each.Of->depth() > 0;
                   }) &&
      G.isParallel(G.counters(0))) {
    // All the statements stay together, in strips of the outermost loop.
    Found.Tilings = {chooseStrips(G, T)};
    Found.IsLarge = isAtLeast(Main.Loops, FewTrips, LeastPoints, T);
  }
  if (isInteger(Found.IsLarge, 0))
    return std::nullopt;
  absorbEnds(Found.Tilings, G, T);
  return Found;
}

std::optional<Gain> findFusion(const VarSet &Dying, Tiler &T) {
  const DependenceGraph G = findGraph(T.N);
  const Expr IsLarge = binary(
      Op::And, outgrowsCache(T.N.heaviest().Loops, G, T), lieTogether(T.N));
  if (G.Edges.empty() || isInteger(IsLarge, 0) ||
      llvm::any_of(G.Edges, [](const DependenceGraph::Edge &E) {
        return E.From >= E.To;
      }))
    return std::nullopt;
  std::optional<Tiling> Fused = fuse(G, Dying, T);
  if (!Fused)
    return std::nullopt;
  return Gain{{std::move(*Fused)}, IsLarge};
}

} // namespace acccc
