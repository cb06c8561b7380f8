#include "Plan/Tiles/Tiling.h"

#include "Analysis/Affine/Band.h"

#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/Sequence.h"

#include <acccc/generated.h>
#include <bit>
#include <numeric>

namespace acccc {
namespace {

/// Long enough for the prefetchers, and to make a vector loop's ends cheap.
constexpr std::int64_t RowBytes = 16 << 10;
/// The side along a loop that is neither the lanes' nor sized by the model.
constexpr std::int64_t PlainSide = 32;
constexpr std::ptrdiff_t MostShared = acccc_most_shared_loops;

std::int64_t widestStoreOf(const Statement &S) {
  std::int64_t Bytes = 0;
  for (const Touch &Each : S.Touches)
    if (Each.IsWrite)
      Bytes = std::max<std::int64_t>(Bytes, Each.Ty.Bytes);
  return Bytes == 0 ? DoubleType.Bytes : Bytes;
}

class TilingChooser {
public:
  TilingChooser(DependenceGraph G, Tiler &T)
      : Out{.G = std::move(G)}, S(Out.heaviest()), T(T), Target(T.P.Target) {}

  Tiling choose() {
    if (S.depth() == 0)
      return std::move(Out);
    Lane = S.Loops[laneLoopOf(S)];
    if (!findPlainProduct()) {
      findAxes();
      findProducts();
    }
    const auto Product = Out.Hints.Products.find(&S);
    const bool IsProduct = Product != Out.Hints.Products.end();
    if (IsProduct)
      Lane = S.Loops[Product->second.Lane];
    Out.TilesTime = !IsProduct && Out.Axes.size() > 1 && isTime(Out.Axes[0]);
    if (Out.TilesTime && !T.allows(Transformation::TimeTiling))
      return alone();
    sizePlainly();
    if (IsProduct)
      sizeForProduct(Product->second);

    if (const size_t Parallel =
            putFirst([&](const Axis &A) { return Out.G.isParallel(A.H); }))
      share(Parallel, IsProduct);
    else if (Out.Axes.size() < 2 || !T.allows(Transformation::Tiling))
      return alone();
    else if (!Out.TilesTime || !makeDiamonds()) {
      if (!T.allows(Transformation::Wavefronts))
        return alone();
      Out.Kind = Tiling::Pipeline;
      Out.Leading = 2;
    }
    Out.Hints.HasLongRows = !IsProduct && Out.Kind != Tiling::Pipeline;
    return std::move(Out);
  }

private:
  Tiling alone() { return {.G = std::move(Out.G)}; }

  /// Keeps the order otherwise, and gives how many passed the test.
  size_t putFirst(llvm::function_ref<bool(const Axis &)> Test) {
    auto End = Out.Axes.begin();
    for (auto At = End; At != Out.Axes.end(); ++At)
      if (Test(*At))
        std::rotate(End++, At, At + 1);
    return End - Out.Axes.begin();
  }

  /// Takes the band's hyperplanes in the order of the loops that they stand
  /// for.
  void findAxes() {
    const size_t Main = Out.G.heaviest();
    std::vector<Hyperplane> Band = findBand(Out.G, T.N.Limit);
    const auto CountOf = [&](const Hyperplane &H) {
      return llvm::count_if(
          S.counters(), [&](Symbol Each) { return H[Main].mentions(Each); });
    };
    std::ranges::sort(Band, {}, [&](const Hyperplane &H) {
      return std::pair(CountOf(H), H[Main]);
    });
    std::map<size_t, Hyperplane> ByDepth;
    for (const Hyperplane &H : Band)
      for (const size_t Depth : llvm::reverse(llvm::seq(S.depth())))
        if (H[Main].mentions(S.Loops[Depth]->Counter) &&
            ByDepth.try_emplace(Depth, H).second)
          break;
    for (const auto &[Depth, H] : ByDepth) {
      addAxis(Out, H, Depth, T);
      Out.Hints.Band.push_back(H);
    }
  }

  /// The axis that is the loop at Depth of the part Number, but for a shift.
  Axis *plainAxis(size_t Number, size_t Depth) {
    const auto Found = llvm::find_if(Out.Axes, [&](const Axis &A) {
      return (A.H[Number] - Out.G.Parts[Number].Of->counter(Depth))
          .asConstant()
          .has_value();
    });
    return Found == Out.Axes.end() ? nullptr : &*Found;
  }

  /// Its loops are its axes. Those of the outer sums get a side of one, so they
  /// need not be in a band.
  bool findPlainProduct() {
    std::optional<Product> Found;
    if (T.allows(Transformation::Tiling) && Out.G.Parts.size() == 1 &&
        Out.G.onlyUpdates())
      Found = productOf(S, T.P);
    if (!Found)
      return false;
    std::vector<size_t> Order;
    for (const size_t Depth : llvm::seq(S.depth()))
      if (!llvm::is_contained(Found->Sums, Depth)) {
        if (!Out.G.isParallel(Out.G.counters(Depth)))
          return false;
        if (Depth != Found->Row && Depth != Found->Lane)
          Order.push_back(Depth);
      }
    // Threads share the rows, the columns and the outermost of the others.
    Order.insert(Order.begin() + std::min(std::ssize(Order), MostShared - 2),
                 {Found->Row, Found->Lane});
    for (const size_t Depth : llvm::concat<size_t>(Order, Found->Sums))
      addAxis(Out, Out.G.counters(Depth), Depth, T);
    Out.Hints.Products.emplace(&S, std::move(*Found));
    return true;
  }

  void findProducts() {
    if (!T.allows(Transformation::Tiling))
      return;
    for (const auto &[Number, Part] : llvm::enumerate(Out.G.Parts))
      if (const std::optional<Product> Found = productOf(*Part.Of, T.P);
          Found && plainAxis(Number, Found->Row) &&
          plainAxis(Number, Found->Lane) && plainAxis(Number, Found->Sum))
        Out.Hints.Products.emplace(Part.Of, *Found);
    if (!Out.Hints.Products.contains(&S))
      Out.Hints.Products.clear();
  }

  bool isTime(const Axis &A) const {
    return A.Loop == S.Loops[0] && A.Loop != Lane &&
           llvm::all_of(S.Touches, [](const Touch &Each) {
             return !Each.IsWrite || Each.Moves[0] == Move::Still;
           });
  }

  /// Whether the lanes cross the rows of an array, however they are chosen.
  bool transposes() const {
    const size_t Depth = laneLoopOf(S);
    return llvm::any_of(S.Touches, [&](const Touch &Each) {
      return Each.Moves[Depth] == Move::Far &&
             llvm::is_contained(Each.Moves, Move::Next);
    });
  }

  void sizePlainly() {
    const std::int64_t Bytes = widestStoreOf(S);
    // A loop that is not tiled goes down whole columns, which should stay in
    // the cache from one row of the tile to the next.
    const bool WalksColumns =
        Out.Axes.size() > 1 && Out.Axes.size() < S.depth();
    constexpr std::int64_t ColumnLines = 4;
    for (Axis &A : Out.Axes) {
      A.Most = PlainSide;
      if (A.Loop != Lane) {
        // Whole strips of rows, should they run along diagonals.
        A.Grain = A.Loop == S.Loops[0] && Out.TilesTime ? 1 : PlainSide / 2;
        continue;
      }
      A.Grain = laneGrainOf(S, Target);
      A.Most = WalksColumns ? ColumnLines * Target.LineBytes / Bytes
               : transposes() && Out.Axes.size() > 1 ? PlainSide
                                                     : RowBytes / Bytes;
      A.Most = std::max(A.Most, A.Grain);
    }
  }

  void sizeForProduct(const Product &Shape) {
    const size_t Main = Out.G.heaviest();
    for (Axis &A : Out.Axes)
      A.Most = A.Grain = 1;
    Axis &Rows = *plainAxis(Main, Shape.Row);
    Axis &Lanes = *plainAxis(Main, Shape.Lane);
    Axis &Sum = *plainAxis(Main, Shape.Sum);

    Rows.Grain = Shape.Rows;
    Rows.Most = Shape.Height;
    Lanes.Grain =
        std::max(Shape.Lanes, std::min(laneGrainOf(S, Target), Shape.width()));
    Lanes.Most = Shape.Breadth;
    Sum.Most = Shape.Depth;
    if (!Out.G.onlyUpdates()) {
      // Only the tiles on a diagonal have to keep more than the sums' order.
      constexpr std::int64_t Side = 96;
      const std::int64_t Unit = std::lcm(Shape.Rows, Shape.width());
      for (Axis *A : {&Rows, &Lanes, &Sum}) {
        A->Most = std::min(A->Most, Unit <= Side ? Side / Unit * Unit : Side);
        A->IsOnGrid = true;
      }
    }
    // Every product's tiles must fit its panels.
    for (const auto &[Number, Part] : llvm::enumerate(Out.G.Parts))
      if (const auto Other = Out.Hints.Products.find(Part.Of);
          Other != Out.Hints.Products.end() &&
          (plainAxis(Number, Other->second.Lane)->Most >
               Other->second.Breadth ||
           plainAxis(Number, Other->second.Sum)->Most > Other->second.Depth))
        Out.Hints.Products.erase(Other);
    const AffineLoop *Steps = Sum.Loop;
    putFirst([&](const Axis &A) { return A.Loop != Steps; });
  }

  /// Whether both ends of a loop move with another. Most of a rectangle of
  /// tiles might then be empty.
  bool isBanded() const {
    const Condition Pieces = S.Domain.pieces();
    const auto EndMoves = [&](size_t Depth, Wide Sign) {
      return !Pieces.empty() &&
             llvm::any_of(Pieces[0], [&](const Polynomial &Bound) {
               return Bound.factorOf({S.Loops[Depth]->Counter}) * Sign > 0 &&
                      llvm::any_of(llvm::seq(Depth), [&](size_t Outer) {
                        return Bound.mentions(S.Loops[Outer]->Counter);
                      });
             });
    };
    return llvm::any_of(llvm::seq(S.depth()), [&](size_t Depth) {
      return EndMoves(Depth, 1) && EndMoves(Depth, -1);
    });
  }

  void share(size_t Parallel, bool IsProduct) {
    Out.Kind = Tiling::Shared;
    if (!T.allows(Transformation::Tiling) ||
        (!IsProduct && !Out.TilesTime && !transposes())) {
      // Nothing is used twice, so tiles only deal the work out.
      Out.Axes.resize(1);
      if (Out.Axes[0].Loop != Lane)
        Out.Axes[0].Grain = 1;
      Out.TilesTime = false;
      Out.Axes[0].Most =
          std::max(Out.Axes[0].Most, RowBytes / widestStoreOf(S));
    }
    Out.Leading =
        isBanded() ? 1
                   : std::min({Parallel, Out.Axes.size(), size_t(MostShared)});
  }

  /// Puts the mirror image of the first axis of space in the place of time.
  bool makeDiamonds() {
    if (!llvm::all_of(Out.G.Parts, [&](const DependenceGraph::Part &Each) {
          return Each.Of->depth() > 0 && Each.Of->Loops[0] == S.Loops[0];
        }))
      return false;
    constexpr Wide MostSlope = 32;
    for (Wide Slope = 1; Slope <= MostSlope; ++Slope) {
      Hyperplane Mirror = Out.G.counters(0);
      for (const auto &[Form, Space] : llvm::zip_equal(Mirror, Out.Axes[1].H))
        Form = (Form * Slope) - Space;
      const std::optional<Hyperplane> Shifted = shiftToFollow(Out.G, Mirror);
      if (!Shifted)
        continue;
      Out.Axes[0].H = *Shifted;
      Out.Kind = Tiling::Diamonds;
      Out.Leading = 2;
      sizeDiamonds(Slope);
      return true;
    }
    return false;
  }

  void sizeDiamonds(Wide Slope) {
    const std::int64_t Bytes = bytesPerPoint(Out.G);
    Axis &Space = Out.Axes[1];
    if (Space.Loop == Lane) {
      Space.Most =
          std::int64_t(std::bit_floor(std::uint64_t(std::max<std::int64_t>(
              Target.Level1Bytes * 3 / 4 / Bytes, PlainSide))));
    } else {
      constexpr std::int64_t MiddleSide = 12;
      Space.Most = 4 * PlainSide;
      Space.Grain = std::int64_t(2 * Slope);
      Out.Room = Target.Level2Bytes / 2 / Bytes;
      for (Axis &A : llvm::drop_begin(Out.Axes, 2))
        if (A.Loop != Lane) {
          A.Most = MiddleSide;
          A.Grain = 1;
          Out.Room = std::max<std::int64_t>(Out.Room / MiddleSide, 1);
        }
    }
    Out.Axes[0].Most = Space.Most;
  }

  Tiling Out;
  const Statement &S;
  Tiler &T;
  const Machine &Target;
  const AffineLoop *Lane = nullptr;
};

/// Whether each tile has all that an edge's later instances need, to itself.
bool staysInTile(const DependenceGraph::Edge &E, const Axis &A,
                 const DependenceGraph &G, const Tiler &T) {
  const Polynomial Distance = G.distance(E, A.H);
  if (A.Reach.empty())
    return E.Pairs.impliesZero(Distance);
  const auto [Below, Above] = A.Reach[E.From];
  const auto [NextBelow, NextAbove] = A.Reach[E.To];
  if (!T.Shrunk.contains(E.Array) && (Below != 0 || Above != 0))
    return false;
  return E.Pairs.implies(Below - NextBelow - Distance) &&
         E.Pairs.implies(Above - NextAbove + Distance);
}

} // namespace

Tiling chooseTiling(DependenceGraph G, Tiler &T) {
  return TilingChooser(std::move(G), T).choose();
}

Tiling chooseStrips(DependenceGraph G, Tiler &T) {
  Tiling Out{.G = std::move(G), .Kind = Tiling::Shared, .Leading = 1};
  const Statement &S = Out.heaviest();
  Axis &A = addAxis(Out, Out.G.counters(0), 0, T);
  if (laneLoopOf(S) == 0) {
    A.Grain = laneGrainOf(S, T.P.Target);
    A.Most = RowBytes / widestStoreOf(S);
  }
  return Out;
}

Axis &addAxis(Tiling &Out, Hyperplane H, size_t Depth, Tiler &T) {
  const AffineLoop *Loop = Out.heaviest().Loops[Depth];
  return Out.Axes.emplace_back(
      Axis{.H = std::move(H),
           .Loop = Loop,
           .Low = T.newSymbol(Loop->Name->Name + "_low"),
           .High = T.newSymbol(Loop->Name->Name + "_high")});
}

std::int64_t bytesPerPoint(const DependenceGraph &G) {
  std::set<Symbol> Seen;
  std::int64_t Bytes = 0;
  for (const DependenceGraph::Part &Part : G.Parts)
    for (const Touch &Each : Part.Of->Touches)
      if (!Each.Moves.empty() && Each.Moves.back() != Move::Still &&
          Seen.insert(Each.Array).second)
        Bytes += Each.Ty.Bytes;
  return std::max<std::int64_t>(Bytes, 1);
}

std::int64_t laneGrainOf(const Statement &S, const Machine &Target) {
  return std::max<std::int64_t>(
      std::max<std::int64_t>(Target.VectorBytes, Target.LineBytes) /
          widestStoreOf(S),
      1);
}

bool keepsDependences(const Tiling &Plan, const Tiler &T) {
  DependenceGraph Left = Plan.G;
  return llvm::all_of(llvm::enumerate(Plan.Axes), [&](const auto &Numbered) {
    const Axis &A = Numbered.value();
    if (A.Reach.empty() &&
        (Plan.Kind != Tiling::Shared || Numbered.index() >= Plan.Leading)) {
      const bool Follows = Left.follows(A.H);
      // One member runs these in order, which settles what crosses them.
      if (A.Most == 1 && Numbered.index() >= Plan.Leading)
        Left = Left.along(A.H);
      return Follows;
    }
    return llvm::all_of(Plan.G.Edges, [&](const DependenceGraph::Edge &E) {
      return staysInTile(E, A, Plan.G, T);
    });
  });
}

} // namespace acccc
