#include "Plan/Device/Groups/Product.h"

#include "Analysis/Induction.h"
#include "Plan/Cost.h"

#include "llvm/ADT/STLExtras.h"

#include <bit>

namespace acccc {
namespace {

using Operand = Accumulation::Operand;

constexpr std::int64_t ThreadsAlongSide = 16;
constexpr std::int64_t UsualDepth = 16;
/// A thread's sums take 32 registers, which mostly leaves room for two blocks
/// on each multiprocessor.
constexpr std::int64_t BytesOfSums = 128;
constexpr std::int64_t MostPoints = 32;
/// Each point has its own copy of the code.
constexpr std::int64_t MostNodes = 8000;
/// The widest load from shared memory.
constexpr std::int64_t LoadBytes = 16;

/// The elements from one iteration to the next in X's tile. Threads that fill
/// it along the loop would meet in one bank without the padding.
std::int64_t pitchOf(const Operand &X, const Product &Tiles) {
  return Tiles.sideOf(X).length() +
         (X.IsAlongLoop ? LoadBytes / X.Value->Ty.Bytes : 0);
}

std::int64_t bytesOf(const Operand &X, const Product &Tiles) {
  return pitchOf(X, Tiles) * Tiles.Depth * X.Value->Ty.Bytes;
}

std::int64_t sharedBytes(const Product &Tiles) {
  std::int64_t Bytes = 0;
  for (const Accumulation &A : Tiles.Loops)
    for (const Operand &X : A.Operands)
      Bytes += bytesOf(X, Tiles);
  return Bytes;
}

std::int64_t pointsForThread(const Product &Tiles, const Spread &Nests) {
  VarSet Kept;
  for (const Accumulation &A : Tiles.Loops) {
    Kept = joined(std::move(Kept),
                  common(liveBefore(A.Update), assignedIn(A.Update)));
    for (const Accumulation::Element &E : A.Elements)
      Kept.insert(E.Name);
  }
  std::int64_t Bytes = 0;
  for (const Var V : Kept)
    Bytes += V->Ty.Bytes;
  std::int64_t Nodes = 1;
  for (const Spread::Member &M : Nests.Members)
    forEachNode(M.Body, [&](const Expr &) { ++Nodes; });
  return std::int64_t(std::bit_floor(std::uint64_t(std::clamp<std::int64_t>(
      std::min(BytesOfSums / std::max<std::int64_t>(Bytes, 1),
               MostNodes / Nodes),
      1, MostPoints))));
}

Product::Side sideFor(std::int64_t Points, const Stmt &Header,
                      const PlanOptions &Options) {
  std::int64_t Most = Points * ThreadsAlongSide;
  if (const std::optional<std::int64_t> Trips = constantTrips(Header))
    Most = std::min(Most, std::int64_t(std::bit_ceil(std::uint64_t(*Trips))));
  if (Options.MostTileSide != 0)
    Most = std::min(Most, Options.MostTileSide);
  // A small tile has fewer threads, and still several points for each.
  Points = std::min(Points, std::max<std::int64_t>(Most / 2, 1));
  if (Options.MostTileSide == 0)
    Points =
        std::min(Points, std::max<std::int64_t>(Most / ThreadsAlongSide, 1));
  return {.Threads = Most / Points, .Points = Points};
}

/// B with other variables, both where it reads and where it assigns them.
Block renamed(Block B, const Substitution &Names) {
  rewriteStmts(B, [&](Stmt S) {
    for (Expr &E : S.Operands)
      E = substitute(E, Names);
    if (S.Target && Names.contains(S.Target))
      S.Target = Names.at(S.Target)->Name;
    return only(std::move(S));
  });
  return B;
}

Stmt unrolled(Stmt Loop, std::int64_t Times) {
  Loop.Vector.Unroll = unsigned(Times);
  return Loop;
}

class ProductWriter {
public:
  ProductWriter(const Product &Tiles, const Spread &Nests, const Grid &G,
                VariablePool &Variables)
      : Tiles(Tiles), Nests(Nests), G(G), Variables(Variables),
        Team(G.Shape, Variables), Row(G.Loops.size() - 2), Column(Row + 1) {
    for (const Reduction &Each : Nests.Nests->Reductions)
      Common.insert(Each.Target);
  }

  BoxCode run() {
    Block Code = findPoints();
    for (const Spread::Member &M : Nests.Members)
      separate(assignedIn(M.Body));
    Block Plain;
    const Accumulation *Next = Tiles.Loops.data();
    const AffineLoop *Current = nullptr;
    for (const Spread::Member &M : Nests.Members) {
      if (!M.Inner) {
        appendMember(Plain, M);
      } else if (M.Inner != Current) {
        append(Code, atEachPoint(std::exchange(Plain, {})));
        append(Code, accumulate(*Next++));
      }
      Current = M.Inner;
    }
    append(Code, atEachPoint(Plain));
    Box.Before = withZeroes(std::move(Code), Common);
    Box.Shared = std::move(Team.Shared);
    return std::move(Box);
  }

private:
  Var counter(size_t Dimension) const {
    return G.Loops[Dimension].Header.Target;
  }

  /// A thread's rows are neighbours, so that one load gets several. Its columns
  /// are apart, so that a warp's are neighbours.
  Expr placeOf(bool IsOfColumn, std::int64_t Number) const {
    const Expr Own = convert(IntType, Threads::threadAlong(IsOfColumn ? 0 : 1));
    return IsOfColumn
               ? binary(Op::Add, Own, small(Number * Tiles.Columns.Threads))
               : binary(Op::Add, binary(Op::Mul, Own, small(Tiles.Rows.Points)),
                        small(Number));
  }

  Expr counterAt(size_t Dimension, const Expr &Place) const {
    return binary(Op::Add, read(Corner[Dimension]), convert(IndexType, Place));
  }

  Block findPoints() {
    Block Code;
    for (const Grid::Loop &L : G.Loops) {
      const Var Counter = L.Header.Target;
      Box.Firsts.push_back(Variables.add(Counter->Name + "_first", IndexType));
      Corner.push_back(
          Corner.size() < Row
              ? Counter
              : Variables.add(Counter->Name + "_corner", IndexType));
      Code.push_back(assign(Corner.back(),
                            counterAfter(L.Header, read(Box.Firsts.back())),
                            L.Header.Where));
    }
    Points.resize(Tiles.Rows.Points * Tiles.Columns.Points);
    for (const size_t D : {Row, Column})
      append(Code, forEachLine(counter(D), D == Column, [&](const Expr &Place) {
               return counterAt(D, Place);
             }));
    return Code;
  }

  /// Gives V a value for each of a thread's rows, or each of its columns.
  Block forEachLine(Var V, bool IsOfColumn,
                    llvm::function_ref<Expr(const Expr &Place)> ValueAt) {
    const std::int64_t Width = Tiles.Columns.Points;
    Block Code;
    for (std::int64_t Line = 0; Line < (IsOfColumn ? Width : Tiles.Rows.Points);
         ++Line)
      Code.push_back(assign(Variables.add(V->Name, V->Ty),
                            ValueAt(placeOf(IsOfColumn, Line))));
    for (const auto &[At, Names] : llvm::enumerate(Points))
      Names[V] = read(Code[IsOfColumn ? At % Width : At / Width].Target);
    return Code;
  }

  Block atEachPoint(const Block &B) {
    Block Code;
    separate(assignedIn(B));
    for (const Substitution &Names : Points)
      append(Code, renamed(B, Names));
    return Code;
  }

  /// Gives each point its own copy of these variables.
  void separate(const VarSet &Vars) {
    for (Substitution &Names : Points)
      for (const Var V : without(Vars, Common))
        if (!Names.contains(V))
          Names[V] = read(Variables.add(V->Name, V->Ty));
  }

  /// False only if no point of the box is one of these, as beyond a triangle.
  Expr boxMeets(const Condition &Wanted) const {
    Condition Best = Wanted;
    for (Facts &Piece : Best)
      for (Polynomial &P : Piece)
        for (const size_t D : {Row, Column})
          P += std::max<Wide>(P.factorOf({Nests.Dimensions[D]->Counter}), 0) *
               ((D == Row ? Tiles.Rows : Tiles.Columns).length() - 1);
    return substitute(Nests.holds(Best),
                      {{counter(Row), read(Corner[Row])},
                       {counter(Column), read(Corner[Column])}});
  }

  Expr slotOf(const Operand &X, Var Tile, const Expr &Step,
              const Expr &Place) const {
    return advance(
        read(Tile),
        binary(Op::Add, binary(Op::Mul, Step, small(pitchOf(X, Tiles))), Place),
        X.Value->Ty.Bytes);
  }

  /// The block computes X for a slice, with neighbouring threads at neighbours
  /// in memory. Where no point needs it, it is zero.
  Stmt fill(const Accumulation &A, const Operand &X, Var Tile, Var Slice) {
    const std::int64_t Length = Tiles.sideOf(X).length();
    const std::int64_t Count = Length * Tiles.Depth;
    const Var Round = Variables.add("round", IntType);
    const Var Slot = Variables.add("slot", IntType);
    const Var Value = Variables.add("value", X.Value->Ty);
    const Expr Run = small(X.IsAlongLoop ? Tiles.Depth : Length);
    Expr Place = binary(Op::Rem, read(Slot), Run);
    Expr Step = binary(Op::Div, read(Slot), Run);
    if (X.IsAlongLoop)
      std::swap(Place, Step);
    const size_t D = X.IsOfColumn ? Column : Row;
    const SourceSpan &Where = X.Source->Where;
    Block Steps{
        assign(counter(D), counterAt(D, Place), Where),
        assign(A.Loop->Name,
               binary(Op::Add, read(Slice), convert(IndexType, Step))),
        assign(Value, number(Value->Ty, 0)),
        ifThen(X.IsOfColumn ? A.ColumnRuns : A.RowRuns,
               {assign(Value, X.Value, Where)}),
        store(slotOf(X, Tile, Step, Place), read(Value), nullptr, Where)};
    if (Count % Team.perBlock() != 0)
      Steps = only(
          ifThen(binary(Op::Less, read(Slot), small(Count)), std::move(Steps)));
    Steps.insert(Steps.begin(),
                 assign(Slot, binary(Op::Add, Team.rank(),
                                     binary(Op::Mul, read(Round),
                                            small(Team.perBlock())))));
    const std::int64_t Rounds = (Count + Team.perBlock() - 1) / Team.perBlock();
    return unrolled(
        forLoop(Round, small(0), small(Rounds), 1, std::move(Steps)), Rounds);
  }

  Stmt slices(const Accumulation &A, const Block &Update) {
    const Var Counter = A.Loop->Name;
    const Var Slice = Variables.add(Counter->Name + "_slice", IndexType);
    const Var Step = Variables.add(Counter->Name + "_step", IntType);
    Block Body;
    Block Iteration{assign(
        Counter, binary(Op::Add, read(Slice), convert(IndexType, read(Step))))};
    for (const Operand &X : A.Operands) {
      const Var Tile =
          Team.addShared(X.Name->Name + "_tile", bytesOf(X, Tiles));
      Body.push_back(fill(A, X, Tile, Slice));
      append(Iteration, forEachLine(X.Name, X.IsOfColumn, [&](const Expr &At) {
               return load(X.Value->Ty, slotOf(X, Tile, read(Step), At),
                           nullptr);
             }));
    }
    append(Iteration, atEachPoint(Update));
    const Expr Steps =
        convert(IntType, binary(Op::Min, binary(Op::Sub, A.End, read(Slice)),
                                index(Tiles.Depth)));
    constexpr std::int64_t Unroll = 4;
    Body.push_back(Threads::barrier());
    Body.push_back(unrolled(
        forLoop(Step, small(0), Steps, 1, std::move(Iteration)), Unroll));
    Body.push_back(Threads::barrier());
    Stmt Loop = forLoop(Slice, A.Begin, A.End, Tiles.Depth, std::move(Body));
    Loop.Where = A.Loop->Written->Where;
    return Loop;
  }

  /// All of a thread's points run the loop, on copies of their variables. Only
  /// those that should have keep the results.
  Block accumulate(const Accumulation &A) {
    Block Loads;
    Block Stores;
    for (const Accumulation::Element &E : A.Elements) {
      const SourceSpan &Where = E.Load->Source->Where;
      Loads.push_back(assign(E.Name, E.Load, Where));
      if (E.Store)
        Stores.push_back(
            store(E.Load->Operands[0], read(E.Name), E.Store, Where));
    }
    const Expr Runs = Nests.holds(A.Points);
    Block Before = only(ifThen(Runs, std::move(Loads)));
    Block Results;
    Substitution Copies;
    for (const Var V : assignedIn(A.Update)) {
      const Var Copy = Variables.add(V->Name, V->Ty);
      Copies[V] = read(Copy);
      Before.push_back(assign(Copy, read(V)));
      Results.push_back(assign(V, read(Copy)));
    }
    append(Results, std::move(Stores));
    Block Code = atEachPoint(Before);
    Code.push_back(
        ifThen(boxMeets(A.Points), only(slices(A, renamed(A.Update, Copies)))));
    append(Code, atEachPoint(only(ifThen(Runs, std::move(Results)))));
    return Code;
  }

  const Product &Tiles;
  const Spread &Nests;
  const Grid &G;
  VariablePool &Variables;
  Threads Team;
  /// The numbers of these two dimensions.
  size_t Row;
  size_t Column;
  /// The variables of which a thread has just one.
  VarSet Common;
  /// The counters at the box's first point.
  std::vector<Var> Corner;
  /// The variables of each of a thread's points, row by row.
  std::vector<Substitution> Points;
  BoxCode Box;
};

} // namespace

std::optional<Product> findProduct(const Spread &Nests, const Grid &G,
                                   Planning &P) {
  const std::int64_t Least = P.Options.IgnoreCost ? 1 : LeastProductSide;
  for (const Grid::Loop &L : llvm::ArrayRef(G.Loops).take_back(2))
    if (constantTrips(L.Header).value_or(Least) < Least)
      return std::nullopt;
  Product Tiles;
  const AffineLoop *Current = nullptr;
  for (const Spread::Member &M : Nests.Members) {
    if (std::exchange(Current, M.Inner) == M.Inner || !M.Inner)
      continue;
    std::optional<Accumulation> Found =
        findAccumulation(Nests, *M.Inner, P.Variables);
    if (!Found)
      return std::nullopt;
    Tiles.Loops.push_back(std::move(*Found));
  }
  const std::int64_t Points = P.Options.allows(Transformation::RegisterTiling)
                                  ? pointsForThread(Tiles, Nests)
                                  : 1;
  const std::int64_t Columns = std::int64_t(1)
                               << (std::countr_zero(std::uint64_t(Points)) / 2);
  Tiles.Rows = sideFor(Points / Columns, G.Loops.end()[-2].Header, P.Options);
  Tiles.Columns = sideFor(Columns, G.Loops.back().Header, P.Options);
  Tiles.Depth = P.Options.MostTileSide != 0
                    ? std::min(UsualDepth, P.Options.MostTileSide)
                    : UsualDepth;
  // A thinner slice would spend its time at the barriers.
  constexpr std::int64_t LeastDepth = 4;
  while (sharedBytes(Tiles) > MostSharedBytes && Tiles.Depth > LeastDepth)
    Tiles.Depth /= 2;
  return sharedBytes(Tiles) <= MostSharedBytes ? std::optional(std::move(Tiles))
                                               : std::nullopt;
}

BoxCode runProduct(const Product &Tiles, const Spread &Nests, Grid &G,
                   VariablePool &Variables) {
  for (Grid::Axis &A : G.Axes) {
    const Product::Side S = A.Number == 0   ? Tiles.Columns
                            : A.Number == 1 ? Tiles.Rows
                                            : Product::Side();
    A.Threads = S.length();
    G.Shape.at(A.Number) = S.Threads;
  }
  return ProductWriter(Tiles, Nests, G, Variables).run();
}

} // namespace acccc
