#include "Plan/Device/Groups/Halos.h"

#include "Analysis/Variables/Induction.h"

#include "llvm/ADT/STLExtras.h"

namespace acccc {
namespace {

using Reach = std::vector<Interval>;

bool isSame(const Reach &A, const Reach &B) {
  return std::ranges::equal(A, B, [](const Interval &X, const Interval &Y) {
    return X.Low == Y.Low && X.High == Y.High;
  });
}

size_t writerOf(const Temporary &T) { return T.Uses[0].By->Stage; }

/// The reach of each producer, by its stage.
std::map<size_t, Reach> findReaches(const Spread &Nests,
                                    const std::vector<Temporary> &Temporaries) {
  const size_t Count = Nests.Dimensions.size();
  std::map<size_t, Reach> Producers;
  for (size_t Stage = Nests.Members.back().Stage; Stage-- > 0;) {
    Reach Needed(Count, {Interval::Far, -Interval::Far});
    bool IsProducer = false;
    for (const Temporary &T : Temporaries)
      for (const Temporary::Use &U : T.Uses) {
        if (writerOf(T) != Stage || U.By->Stage == Stage)
          continue;
        const auto Reader = Producers.find(U.By->Stage);
        IsProducer |= Reader != Producers.end() || !U.isInPlace();
        for (size_t D = 0; D < Count; ++D) {
          const Interval From =
              Reader == Producers.end() ? Interval{0, 0} : Reader->second[D];
          const Interval Step = Nests.Nests->N.Symbols.intervalOf(U.Offsets[D]);
          Needed[D] = {std::min(Needed[D].Low, From.Low + Step.Low),
                       std::max(Needed[D].High, From.High + Step.High)};
        }
      }
    if (IsProducer)
      Producers[Stage] = std::move(Needed);
  }
  return Producers;
}

/// Whether running M twice, or for only some points, changes nothing else.
bool isRepeatable(const Spread::Member &M, const Spread &Nests,
                  const std::vector<Temporary> &Temporaries) {
  const VarSet Assigned = assignedIn(M.Body);
  return llvm::none_of(
             Nests.Nests->Reductions,
             [&](const Reduction &R) { return Assigned.contains(R.Target); }) &&
         llvm::all_of(M.Of->Touches, [&](const Touch &Each) {
           const auto T =
               std::ranges::find(Temporaries, Each.Array, &Temporary::Array);
           return !Each.IsWrite || !Each.Of ||
                  (T != Temporaries.end() && writerOf(*T) == M.Stage);
         });
}

/// Whether Stage needs what other threads write in Phase.
bool waitsFor(size_t Stage, const Halos::Phase &Phase,
              const std::vector<Temporary> &Temporaries) {
  return llvm::any_of(Temporaries, [&](const Temporary &T) {
    return Phase.Stages.contains(writerOf(T)) &&
           llvm::any_of(T.Uses, [&](const Temporary::Use &U) {
             return U.By->Stage == Stage && !U.isInPlace();
           });
  });
}

bool pays(const Halos &H, const std::vector<Temporary> &Temporaries,
          const PlanOptions &Options) {
  std::int64_t Box = 1;
  for (const std::int64_t Side : H.Sides)
    Box *= Side;
  std::int64_t Bytes = 0;
  for (const Temporary &T : Temporaries)
    if (H.shares(T))
      Bytes += T.Ty.Bytes * H.pointsOf(*H.phaseOf(*T.Uses[0].By));
  // Beyond this, repeating the producer costs more than its store and load.
  constexpr std::int64_t MostRepeats = 3;
  return Bytes <= MostSharedBytes &&
         llvm::all_of(H.Phases, [&](const Halos::Phase &Each) {
           return Options.IgnoreCost || H.pointsOf(Each) <= MostRepeats * Box;
         });
}

Expr valueOf(const Polynomial &Offset, const Access &A) {
  Expr Sum = small(std::int64_t(Offset.factorOf({})));
  for (const Level &L : A.At.Loops)
    if (const Wide Step = Offset.factorOf({L.Counter}); Step != 0)
      Sum = binary(Op::Add, Sum,
                   binary(Op::Mul, small(std::int64_t(Step)),
                          convert(IntType, L.IsDirect ? read(L.Loop->Target)
                                                      : tripsSoFar(*L.Loop))));
  return Sum;
}

/// Places say where the current point is, from the box's first.
SharedArray share(const Temporary &T, const Halos &H,
                  const std::vector<Var> &Places, Spread &Nests,
                  VariablePool &Variables) {
  const Halos::Phase &Home = *H.phaseOf(*T.Uses[0].By);
  const Var Tile = Variables.add(T.Address->Name + "_tile", AddressType);
  std::map<const Reference *, Expr> Slots;
  for (const Temporary::Use &U : T.Uses) {
    Expr Slot = small(0);
    for (const auto &[Place, Offset, Extent, Side] :
         llvm::zip_equal(Places, U.Offsets, Home.Reach, H.sidesOf(Home)))
      Slot = binary(Op::Add, binary(Op::Mul, Slot, small(Side)),
                    binary(Op::Add, read(Place),
                           valueOf(Offset - Extent.Low, *U.Access->Of)));
    Slots[U.Access->Source] = advance(read(Tile), Slot, T.Ty.Bytes);
  }
  for (Spread::Member &M : Nests.Members) {
    rewriteExprs(M.Body, [&](const Expr &E) {
      const auto Found = Slots.find(E->Source.get());
      return Found == Slots.end() ? nullptr
                                  : load(T.Ty, Found->second, nullptr);
    });
    rewriteStmts(M.Body, [&](Stmt S) {
      const auto Found = Slots.find(S.Source.get());
      return only(Found == Slots.end()
                      ? std::move(S)
                      : store(Found->second, S.value(), nullptr, S.Where));
    });
  }
  return {Tile, T.Ty.Bytes * H.pointsOf(Home)};
}

} // namespace

const Halos::Phase *Halos::phaseOf(const Spread::Member &M) const {
  const auto Found = llvm::find_if(
      Phases, [&](const Phase &Each) { return Each.Stages.contains(M.Stage); });
  return Found == Phases.end() ? nullptr : &*Found;
}

bool Halos::shares(const Temporary &T) const {
  return llvm::any_of(T.Uses, [&](const Temporary::Use &U) {
    return phaseOf(*U.By) != phaseOf(*T.Uses[0].By);
  });
}

std::vector<std::int64_t> Halos::sidesOf(const Phase &Each) const {
  std::vector<std::int64_t> Longer = Sides;
  for (const auto &[Side, Extent] : llvm::zip_equal(Longer, Each.Reach))
    Side += std::int64_t(Extent.High - Extent.Low);
  return Longer;
}

std::int64_t Halos::pointsOf(const Phase &Each) const {
  std::int64_t Points = 1;
  for (const std::int64_t Side : sidesOf(Each))
    Points *= Side;
  return Points;
}

std::optional<Halos> findHalos(const Spread &Nests,
                               const std::vector<Temporary> &Temporaries,
                               const PlanOptions &Options) {
  Halos H;
  for (auto &[Stage, Needed] : findReaches(Nests, Temporaries)) {
    constexpr Wide MostReach = 256;
    if (llvm::any_of(Needed, [](const Interval &Extent) {
          return Extent.Low < -MostReach || Extent.High > MostReach;
        }))
      return std::nullopt;
    if (H.Phases.empty() || !isSame(H.Phases.back().Reach, Needed) ||
        waitsFor(Stage, H.Phases.back(), Temporaries))
      H.Phases.push_back({.Reach = std::move(Needed)});
    H.Phases.back().Stages.insert(Stage);
  }
  if (H.Phases.empty())
    return H;
  for (const Spread::Member &M : Nests.Members)
    if (!M.isFull() || M.Inner ||
        (H.phaseOf(M) && !isRepeatable(M, Nests, Temporaries)))
      return std::nullopt;
  for (const Temporary &T : Temporaries)
    for (const Temporary::Use &U : T.Uses)
      if (U.Access->IsWrite && U.By->Stage != writerOf(T) &&
          H.phaseOf(*T.Uses[0].By))
        return std::nullopt;

  // Larger boxes than usual have less halo for each point.
  const std::vector<std::vector<std::int64_t>> Shapes{
      {256}, {16, WarpThreads}, {4, 4, WarpThreads}};
  H.Sides = Shapes[Nests.Dimensions.size() - 1];
  if (Options.MostTileSide != 0)
    for (std::int64_t &Side : H.Sides)
      Side = std::min(Side, Options.MostTileSide);
  return pays(H, Temporaries, Options) ? std::optional(std::move(H))
                                       : std::nullopt;
}

BoxCode runProducers(const Halos &H, const std::vector<Temporary> &Temporaries,
                     Spread &Nests, Grid &G, Block &Start,
                     VariablePool &Variables) {
  BoxCode Box{.After = {Threads::barrier()}};
  std::vector<Var> Places;
  for (const auto &[L, A, Side] : llvm::zip_equal(G.Loops, G.Axes, H.Sides)) {
    const std::string &Name = L.Header.Target->Name;
    A.Threads = G.Shape.at(A.Number) = Side;
    Box.Firsts.push_back(Variables.add(Name + "_first", IndexType));
    Places.push_back(Variables.add(Name + "_place", IntType));
    Start.push_back(assign(Places.back(),
                           convert(IntType, Threads::threadAlong(A.Number))));
  }
  for (const Temporary &T : Temporaries)
    if (H.shares(T))
      Box.Shared.push_back(share(T, H, Places, Nests, Variables));

  for (const Halos::Phase &Each : H.Phases) {
    const Var Point = Variables.add("point", IntType);
    const std::vector<std::int64_t> Sides = H.sidesOf(Each);
    Block Body;
    Expr Rest = read(Point);
    for (size_t D = Sides.size(); D-- > 0;) {
      const Stmt &Header = G.Loops[D].Header;
      const Expr Steps = D == 0 ? Rest : binary(Op::Rem, Rest, small(Sides[D]));
      Rest = binary(Op::Div, Rest, small(Sides[D]));
      Body.push_back(
          assign(Places[D], binary(Op::Add, Steps,
                                   small(std::int64_t(Each.Reach[D].Low)))));
      Body.push_back(assign(
          Header.Target,
          counterAfter(Header, binary(Op::Add, read(Box.Firsts[D]),
                                      convert(IndexType, read(Places[D]))))));
    }
    for (const Spread::Member &M : Nests.Members)
      if (H.phaseOf(M) == &Each)
        appendMember(Body, M);
    append(Box.Before, Threads(G.Shape, Variables)
                           .forEach(Point, small(H.pointsOf(Each)),
                                    withZeroes(std::move(Body), {})));
    Box.Before.push_back(Threads::barrier());
  }
  return Box;
}

} // namespace acccc
