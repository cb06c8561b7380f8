#include "Plan/Device/Groups/TileShape.h"

#include "Analysis/Variables/Induction.h"
#include "Plan/Cost.h"

#include "llvm/ADT/STLExtras.h"

#include <bit>

namespace acccc {
namespace {

using Operand = Accumulation::Operand;

/// The widest load from shared memory.
constexpr std::int64_t LoadBytes = 16;
constexpr std::int64_t RegisterBytes = 4;
/// Half of the 128 registers that leave room for two blocks of 256 threads.
constexpr std::int64_t BytesOfSums = 64 * RegisterBytes;

std::int64_t bytesOfSums(llvm::ArrayRef<Accumulation> Loops) {
  VarSet Kept;
  for (const Accumulation &A : Loops) {
    Kept = joined(std::move(Kept),
                  common(liveBefore(A.Update), assignedIn(A.Update)));
    for (const Accumulation::Element &E : A.Elements)
      Kept.insert(E.Name);
  }
  std::int64_t Bytes = 0;
  for (const Var V : Kept)
    Bytes += std::max<std::int64_t>(V->Ty.Bytes, RegisterBytes);
  const bool HasCopies =
      llvm::any_of(Loops, std::mem_fn(&Accumulation::NeedsCopies));
  return std::max(Bytes, RegisterBytes) * (HasCopies ? 2 : 1);
}

std::int64_t mostPoints(llvm::ArrayRef<Accumulation> Loops,
                        const Spread &Nests) {
  // Each point has its own copy of the code.
  constexpr std::int64_t MostNodes = 10000;
  std::int64_t Nodes = 1;
  for (const Spread::Member &M : Nests.Members)
    forEachNode(M.Body, [&](const Expr &) { ++Nodes; });
  return std::int64_t(std::bit_floor(std::uint64_t(std::max<std::int64_t>(
      std::min(BytesOfSums / bytesOfSums(Loops), MostNodes / Nodes), 1))));
}

/// Whether an iteration needs few registers besides its sums and two operands.
bool isLean(const Accumulation &A) {
  bool IsLean = A.Operands.size() == 2 && A.Ties.empty();
  forEachNode(A.Update, [&](const Expr &E) {
    IsLean &= E->Ty.Kind != Type::Complex && E->Kind != Op::Div &&
              E->Kind != Op::Rem && E->Ty.Bytes <= RegisterBytes;
  });
  return IsLean;
}

/// Whether one warp can compute as fast as memory brings the operands.
bool isLight(const Accumulation &A) { return operationsOf(A) <= 24; }

class ShapeChooser {
public:
  ShapeChooser(llvm::ArrayRef<Accumulation> Loops, const Grid &G,
               const PlanOptions &Options)
      : Loops(Loops), G(G), Options(Options) {}

  /// Threads is the number along each side.
  std::optional<TileShape> shapeFor(std::int64_t Points,
                                    std::int64_t Threads) const {
    const std::int64_t Columns =
        std::int64_t(1) << (std::countr_zero(std::uint64_t(Points)) / 2);
    TileShape Shape{.Rows = sideFor(Points / Columns, Threads, false),
                    .Columns = sideFor(Columns, Threads, true)};
    // Many sums leave few registers for the slice that is on its way.
    const bool IsFull = 2 * Points * bytesOfSums(Loops) > BytesOfSums;
    constexpr std::int64_t UsualDepth = 16;
    Shape.Depth = IsFull ? UsualDepth / 2 : UsualDepth;
    // A second block computes while the first waits at its barrier.
    if (IsFull && Loops.size() == 1 && isLean(Loops[0]))
      Shape.Resident = 2;
    return fitted(Shape);
  }

  /// A thread for each column would have too few loads under way to keep memory
  /// busy. So eight warps fetch, and one of them computes.
  std::optional<TileShape> shapeForVector() const {
    return fitted(
        {.Columns = sideFor(1, WarpThreads, true), .Depth = 128, .Crews = 8});
  }

private:
  std::optional<TileShape> fitted(TileShape Shape) const {
    if (Options.MostTileSide != 0)
      Shape.Depth = std::min(Shape.Depth, Options.MostTileSide);
    // A thinner slice would spend its time at the barrier.
    constexpr std::int64_t LeastDepth = 2;
    while (sharedBytes(Shape) > MostSharedBytes && Shape.Depth > LeastDepth)
      Shape.Depth /= 2;
    return sharedBytes(Shape) <= MostSharedBytes ? std::optional(Shape)
                                                 : std::nullopt;
  }

  std::int64_t sharedBytes(const TileShape &Shape) const {
    std::int64_t Bytes = 0;
    for (const Accumulation &A : Loops)
      for (const Operand &X : A.Operands)
        Bytes += Shape.bytesOf(X);
    return Bytes;
  }

  TileShape::Side sideFor(std::int64_t Points, std::int64_t Threads,
                          bool IsOfColumn) const {
    std::int64_t Most = Points * Threads;
    if (const std::optional<std::int64_t> Trips =
            constantTrips(G.Loops.end()[IsOfColumn ? -1 : -2].Header))
      Most = std::min(Most, std::int64_t(std::bit_ceil(std::uint64_t(*Trips))));
    if (Options.MostTileSide != 0)
      Most = std::min(Most, Options.MostTileSide);
    // A tile that is asked to be small has fewer threads, and still several
    // points for each.
    Points = std::clamp<std::int64_t>(
        Most / (Options.MostTileSide != 0 ? 2 : Threads), 1, Points);
    std::int64_t Pack = LoadBytes / RegisterBytes;
    for (const Accumulation &A : Loops)
      for (const Operand &X : A.Operands)
        if (X.IsOfColumn == IsOfColumn)
          Pack = std::min(Pack, LoadBytes / X.Value->Ty.Bytes);
    while (Points % Pack != 0)
      Pack /= 2;
    return {.Threads = std::min(Most / Points, Threads),
            .Points = Points,
            .Pack = Pack};
  }

  llvm::ArrayRef<Accumulation> Loops;
  const Grid &G;
  const PlanOptions &Options;
};

} // namespace

std::int64_t TileShape::pitchOf(const Operand &X) const {
  // Threads that fill it along the loop would meet in one bank without this.
  return sideOf(X).length() + (X.IsAlongLoop && sideOf(X).length() > 1
                                   ? LoadBytes / X.Value->Ty.Bytes
                                   : 0);
}

std::int64_t TileShape::bytesOf(const Operand &X) const {
  return 2 * pitchOf(X) * Depth * X.Value->Ty.Bytes;
}

std::vector<TileShape> chooseShapes(llvm::ArrayRef<Accumulation> Loops,
                                    const Spread &Nests, const Grid &G,
                                    const PlanOptions &Options) {
  std::vector<TileShape> Shapes;
  if (isInteger(prefersPlain(Loops, G, Options), 1))
    return Shapes;
  if (G.Loops.size() == 1) {
    const std::optional<TileShape> Shape =
        ShapeChooser(Loops, G, Options).shapeForVector();
    if (Shape && llvm::all_of(Loops, isLight))
      Shapes.push_back(*Shape);
    return Shapes;
  }
  const std::int64_t Most = Options.allows(Transformation::RegisterTiling)
                                ? mostPoints(Loops, Nests)
                                : 1;
  // The points of a thread, and the threads along a side.
  std::vector<std::pair<std::int64_t, std::int64_t>> Sizes{{Most, 16}};
  if (Most >= 16)
    Sizes.emplace_back(Most > 16 ? 16 : 4, 16);
  if (Most >= 4)
    Sizes.emplace_back(4, 8);
  for (const auto &[Points, Threads] : Sizes) {
    const std::optional<TileShape> Shape =
        ShapeChooser(Loops, G, Options).shapeFor(Points, Threads);
    if (!Shape)
      continue;
    if (!Shapes.empty() && isInteger(suits(Shapes.back(), G, Options), 0))
      Shapes.pop_back();
    Shapes.push_back(*Shape);
    if (Options.MostTileSide != 0 || isInteger(suits(*Shape, G, Options), 1))
      break;
  }
  return Shapes;
}

void shapeBlocks(const TileShape &Shape, Grid &G) {
  for (Grid::Axis &A : G.Axes) {
    const TileShape::Side S = A.Number == 0   ? Shape.Columns
                              : A.Number == 1 ? Shape.Rows
                                              : TileShape::Side();
    A.Threads = S.length();
    G.Shape.at(A.Number) = S.Threads;
  }
  G.Shape[1] = Shape.Rows.Threads * Shape.Crews;
}

Expr suits(const TileShape &Shape, const Grid &G, const PlanOptions &Options) {
  // The largest tiles gain little over the next, and need about one block for
  // each multiprocessor of an A100 or an H100. The others gain a lot.
  const std::int64_t LeastBlocks =
      Shape.Rows.Points * Shape.Columns.Points > 16 ? 120 : 40;
  Expr Fills = boolean(true);
  Expr Blocks = index(1);
  for (const auto &[FromLast, L] : llvm::enumerate(llvm::reverse(G.Loops))) {
    const std::int64_t Length = FromLast == 0   ? Shape.Columns.length()
                                : FromLast == 1 ? Shape.Rows.length()
                                                : 1;
    const Expr Trips = tripsOf(L.Header);
    Fills =
        binary(Op::And, Fills, binary(Op::Greater, Trips, index(Length / 2)));
    Blocks = binary(
        Op::Mul, Blocks,
        binary(Op::Min, divideUp(Trips, index(Length)), index(LeastBlocks)));
  }
  if (Options.IgnoreCost || isInteger(Fills, 0))
    return Fills;
  return binary(Op::And, Fills,
                binary(Op::GreaterEqual, Blocks, index(LeastBlocks)));
}

Expr prefersPlain(llvm::ArrayRef<Accumulation> Loops, const Grid &G,
                  const PlanOptions &Options) {
  Expr Does = boolean(false);
  const auto IfLess = [&](const Expr &X, const Expr &Y) {
    const Expr Is = binary(Op::Less, X, Y);
    Does = isInteger(Is, 1) ? Is : binary(Op::Or, Does, Is);
  };
  if (Options.IgnoreCost)
    return Does;
  // Most of even the smallest tile's work would be for nothing.
  constexpr std::int64_t LeastSide = 8;
  for (const Grid::Loop &L : llvm::ArrayRef(G.Loops).take_back(2))
    IfLess(tripsOf(L.Header), index(LeastSide));
  if (G.Loops.size() > 1)
    return Does;
  // So many columns fill a device by themselves, and so short a sum is soon
  // over.
  constexpr std::int64_t MostColumns = 1 << 16;
  constexpr std::int64_t LeastTerms = 64;
  IfLess(index(MostColumns), tripsOf(G.Loops[0].Header));
  for (const Accumulation &A : Loops)
    if (A.Begin)
      IfLess(binary(Op::Sub, A.End, A.Begin), index(LeastTerms));
  return Does;
}

} // namespace acccc
