#include "Plan/Tiles/Fusion.h"

#include "Analysis/Affine/Band.h"

#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/Sequence.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/MathExtras.h"

namespace acccc {
namespace {

using Edge = DependenceGraph::Edge;

/// An array that one statement fills, an element for each of its instances.
struct Temporary {
  size_t Producer;
  const Touch *Write;
};

std::optional<Temporary> asTemporary(Symbol Array, const DependenceGraph &G) {
  std::vector<std::pair<size_t, const Touch *>> Uses;
  for (const auto &[Number, Part] : llvm::enumerate(G.Parts))
    for (const Touch &Each : Part.Of->Touches)
      if (Each.Array == Array)
        Uses.emplace_back(Number, &Each);
  const auto [Producer, Write] = Uses[0];
  const Statement &S = *G.Parts[Producer].Of;
  const bool IsSure = llvm::any_of(S.Body, [&](const Stmt &Each) {
    return Each.Kind == Stmt::Store && Each.Source.get() == Write->Source;
  });
  if (!IsSure || !Write->IsLinear || Write->Subscripts.size() != S.depth())
    return std::nullopt;
  for (const auto &[Depth, Subscript] : llvm::enumerate(Write->Subscripts))
    if (llvm::any_of(S.counters(), [&](Symbol Counter) {
          return (Subscript - S.counter(Depth)).mentions(Counter);
        }))
      return std::nullopt;
  const Polyhedra Filled = Write->Cells.without(S.counters());
  for (const auto &[Number, Read] : llvm::drop_begin(Uses))
    if (Read->IsWrite || !Read->IsLinear || Number == Producer ||
        Read->Ty != Write->Ty ||
        !(Read->Cells.without(G.Parts[Number].Of->counters()) - Filled)
             .isEmpty())
      return std::nullopt;
  return Temporary{Producer, Write};
}

/// Each tile computes for itself all that it needs of the temporaries, so that
/// some elements are computed more than once.
class Overlapper {
public:
  Overlapper(const DependenceGraph &G, Tiler &T)
      : Out{.G = G, .Kind = Tiling::Shared}, S(Out.heaviest()), T(T) {}

  std::optional<Tiling> run(const VarSet &Dying) {
    for (const Edge &E : Out.G.Edges)
      if (const Var Base = T.N.N.variableOf(E.Array);
          Base && Dying.contains(Base) && !T.N.N.Escaped.contains(E.Array))
        if (const std::optional<Temporary> Found = asTemporary(E.Array, Out.G))
          Temporaries.emplace(E.Array, *Found);
    constexpr size_t MostDepth = 3;
    if (Temporaries.empty() || S.depth() > MostDepth)
      return std::nullopt;
    for (const size_t Depth : llvm::seq(S.depth()))
      if (!findReach(addAxis(Out, Out.G.counters(Depth), Depth, T)))
        return std::nullopt;
    Out.Leading = Out.Axes.size();
    for (const Symbol Array : llvm::make_first_range(Temporaries))
      T.Shrunk.insert(Array);
    if (!keepsDependences(Out, T)) {
      T.Shrunk.clear();
      return std::nullopt;
    }
    chooseSides();
    for (const auto &[Array, Each] : Temporaries)
      shrink(Array, Each);
    return std::move(Out);
  }

private:
  bool mayRepeat(const Statement &Of) const {
    const VarSet Assigned = assignedIn(Of.Body);
    return llvm::all_of(Of.Touches,
                        [&](const Touch &Each) {
                          return !Each.IsWrite ||
                                 Temporaries.contains(Each.Array);
                        }) &&
           llvm::none_of(T.N.Reductions, [&](const Reduction &R) {
             return Assigned.contains(R.Target);
           });
  }

  bool findReach(Axis &A) const {
    constexpr Wide MostReach = 8;
    A.Reach.resize(Out.G.Parts.size());
    for (const size_t Number : llvm::reverse(llvm::seq(Out.G.Parts.size()))) {
      auto &[Below, Above] = A.Reach[Number];
      for (const Edge &E : Out.G.Edges) {
        if (E.From != Number || !Temporaries.contains(E.Array))
          continue;
        const Polynomial Distance = Out.G.distance(E, A.H);
        const std::optional<Wide> Least = E.Pairs.least(Distance);
        const std::optional<Wide> Most = E.Pairs.least(-Distance);
        if (!Least || !Most)
          return false;
        Below = std::max(Below, A.Reach[E.To].first - *Most);
        Above = std::max(Above, A.Reach[E.To].second - *Least);
      }
      if (Below + Above > 2 * MostReach ||
          (Below + Above != 0 && !mayRepeat(*Out.G.Parts[Number].Of)))
        return false;
    }
    return true;
  }

  void chooseSides() {
    std::int64_t Bytes = 0;
    for (const Temporary &Each : llvm::make_second_range(Temporaries))
      Bytes += Each.Write->Ty.Bytes;
    const Machine &Target = T.P.Target;
    std::int64_t Room =
        (S.depth() == 1 ? Target.Level1Bytes : Target.Level2Bytes) / 2 / Bytes;
    constexpr std::int64_t Rows = 32;
    for (Axis &A : llvm::drop_end(Out.Axes)) {
      A.Most = Rows / std::int64_t(S.depth() - 1);
      Room /= A.Most;
    }
    Axis &Lanes = Out.Axes.back();
    Lanes.Grain = laneGrainOf(S, Target);
    Lanes.Most = std::max<std::int64_t>(Room / Lanes.Grain, 1) * Lanes.Grain;
  }

  void shrink(Symbol Array, const Temporary &Own) {
    const Statement &Producer = *Out.G.Parts[Own.Producer].Of;
    const Type Ty = Own.Write->Ty;
    std::vector<std::int64_t> Lengths;
    std::int64_t Bytes = Ty.Bytes;
    for (const Axis &A : Out.Axes) {
      const auto [Below, Above] = A.Reach[Own.Producer];
      Lengths.push_back(std::int64_t(
          llvm::alignTo(std::uint64_t(A.Most + Below + Above), A.Grain)));
      Bytes *= Lengths.back();
    }
    const std::string &Name = Own.Write->Source->Name;
    const Var Copy = T.addScratch(Name + "_tile", Bytes);
    for (Statement &User : T.N.Statements)
      redirectAccesses(User.Body, [&](const Expr &Address, Type,
                                      const Reference *Source, bool) {
        const Touch *Use = User.touchOf(Source);
        if (!Use || Use->Array != Array)
          return Address;
        Polynomial Place;
        for (const auto &[Depth, A] : llvm::enumerate(Out.Axes))
          Place = (Place * Lengths[Depth]) + Use->Subscripts[Depth] -
                  Own.Write->Subscripts[Depth] + Producer.counter(Depth) -
                  Polynomial::of(A.Low) + A.Reach[Own.Producer].first;
        return advance(read(Copy), T.valueOf(Place), Ty.Bytes);
      });
    T.tell(*Producer.Loops[0], RemarkKind::Shrunk, "shrunk(" + Name + ")",
           {Name, llvm::itostr(Bytes)});
  }

  Tiling Out;
  const Statement &S;
  Tiler &T;
  std::map<Symbol, Temporary> Temporaries;
};

/// Strips of rows, in which each consumer stops short of its producer's ends.
/// A second wave fills the gaps between the strips.
std::optional<Tiling> fuseWithShifts(const DependenceGraph &G, Tiler &T) {
  Tiling Out{.G = G, .Kind = Tiling::Shared, .Leading = 1};
  const Hyperplane Rows = G.counters(0);
  if (!G.isParallel(Rows)) {
    Hyperplane Reversed = Rows;
    for (Polynomial &Form : Reversed)
      Form = -Form;
    const std::optional<Hyperplane> Up = shiftToFollow(G, Reversed);
    const std::optional<Hyperplane> Down = shiftToFollow(G, Rows);
    if (!Up || !Down)
      return std::nullopt;
    Out.Kind = Tiling::Diamonds;
    Out.Leading = 2;
    addAxis(Out, *Up, 0, T);
    addAxis(Out, *Down, 0, T);
  } else {
    addAxis(Out, Rows, 0, T);
  }
  const Statement &S = Out.heaviest();
  const Machine &Target = T.P.Target;
  const std::int64_t Bytes = bytesPerPoint(G);
  for (Axis &A : Out.Axes) {
    constexpr std::int64_t MostRows = 64;
    constexpr std::int64_t LeastRows = 8;
    A.Grain = S.depth() == 1                 ? laneGrainOf(S, Target)
              : Out.Kind == Tiling::Diamonds ? LeastRows
                                             : 1;
    A.Most = S.depth() > 1 ? MostRows
                           : std::max(A.Grain, Target.Level1Bytes / 2 / Bytes /
                                                   A.Grain * A.Grain);
  }
  if (S.depth() > 1)
    Out.Room = Target.Level2Bytes / 2 / Bytes;
  return Out;
}

} // namespace

std::optional<Tiling> fuse(const DependenceGraph &G, const VarSet &Dying,
                           Tiler &T) {
  std::optional<Tiling> Fused;
  if (T.allows(Transformation::Shrinking))
    Fused = Overlapper(G, T).run(Dying);
  if (!Fused)
    Fused = fuseWithShifts(G, T);
  if (!Fused)
    return std::nullopt;
  Fused->Hints.HasLongRows = true;
  const AffineLoop &First = *G.Parts[0].Of->Loops[0];
  for (const DependenceGraph::Part &Each : G.Parts)
    if (const AffineLoop &Own = *Each.Of->Loops[0]; &Own != &First)
      T.tell(Own, RemarkKind::Fused, "fused",
             {llvm::utostr(First.Written->Where.Line)});
  return Fused;
}

} // namespace acccc
