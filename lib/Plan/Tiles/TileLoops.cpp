#include "Plan/Tiles/TileLoops.h"

#include "Plan/Outline.h"
#include "Plan/Threads/Partials.h"
#include "Plan/Threads/Team.h"
#include "Plan/Tiles/Span.h"
#include "Plan/Tiles/Tile.h"

#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/Sequence.h"

#include <acccc/generated.h>

namespace acccc {
namespace {

/// Where the tiles along an axis lie: Count of them, of Side, from Origin.
struct Grid {
  Expr Origin;
  Expr Side;
  Expr Count;
  /// The last value of the axis.
  Expr End;
};

class TileWriter {
public:
  TileWriter(const Tiling &Plan, Tiler &T)
      : Plan(Plan), T(T), P(T.P), Where(rootOf(Plan)) {}

  Block write() {
    LoopFacts Facts;
    for (const Reduction &Each : T.N.Reductions)
      if (llvm::any_of(Plan.G.Parts, [&](const DependenceGraph::Part &Part) {
            return assignedIn(Part.Of->Body).contains(Each.Target);
          })) {
        Facts.Reductions.push_back(Each);
        MustRepeat |= Each.Target->Ty.isFloating();
      }
    if (Plan.heaviest().depth() != 0)
      P.Told.reductions(*Plan.heaviest().Loops[0]->Written, Facts);
    Partials Parts = planPartials(Facts, P);
    Block Tiles = Plan.Kind == Tiling::Alone
                      ? only(ifThen(isFirstMember(P.Member), own(Plan.G)))
                  : Plan.Kind == Tiling::Shared   ? shared()
                  : Plan.Kind == Tiling::Diamonds ? diamonds()
                                                  : pipeline();
    for (const auto &[Address, Bytes] : std::exchange(T.Scratch, {}))
      Tiles = only(storage(Address, Bytes, std::move(Tiles)));
    Block Code = std::move(Parts.Before);
    append(Code, std::move(Tiles));
    append(Code, std::move(Parts.After));
    return Code;
  }

private:
  static SourceSpan rootOf(const Tiling &Plan) {
    const Statement &S = Plan.heaviest();
    return S.depth() == 0 ? S.Body[0].Where : S.Loops[0]->Written->Where;
  }

  Expr teamSize() const {
    return convert(IndexType, teamCall(IntType, "team_size", P.Member));
  }
  Expr named(const std::string &Name, Expr Value, Block &Code) {
    if (Value->Kind == Op::Integer)
      return Value;
    return T.valueOf(T.define(Name, std::move(Value), Code));
  }
  static Expr lengthOf(const Expr &Low, const Expr &High) {
    return binary(Op::Max, plus(minus(High, Low), 1), index(0));
  }

  std::int64_t mostOf(const Axis &A) const { return A.most(P.Options); }

  /// The values of H on G. Where there are none, the span ends before it
  /// starts.
  Span valuesOf(const DependenceGraph &G, const Hyperplane &H) {
    Span Values = spanOf(T.newSymbol("value"), G, H, T.anywhere(), T);
    Values.High =
        select(T.holds(Values.Guard), Values.High, plus(Values.Low, -1));
    return Values;
  }

  /// The most iterations of A for which a tile's rows stay in the cache.
  Expr mostInCache(const Axis &A, Block &Code) {
    Expr Most = index(mostOf(A));
    if (Plan.Room == 0 || &A >= Plan.Axes.data() + Plan.Leading)
      return Most;
    const Statement &S = Plan.heaviest();
    const size_t Main = Plan.G.heaviest();
    Expr Rows = index(Plan.Room);
    for (const AffineLoop *L :
         llvm::drop_begin(S.Loops, Plan.TilesTime ? 2 : 1)) {
      const auto Cut = std::ranges::find(Plan.Axes, L, &Axis::Loop);
      if (Cut != Plan.Axes.end() && L != S.Loops[laneLoopOf(S)])
        continue;
      const Span Row =
          valuesOf(Plan.G.subgraph(Main), {Polynomial::of(L->Counter)});
      Expr Length = named(
          "row", binary(Op::Max, lengthOf(Row.Low, Row.High), index(1)), Code);
      if (Cut != Plan.Axes.end())
        Length = binary(Op::Min, Length, index(Cut->Most));
      Rows = binary(Op::Div, Rows, Length);
    }
    return binary(Op::Min, Most, binary(Op::Max, Rows, index(A.Grain)));
  }

  /// Sides as even as can be, in a number that Parts divides.
  static Expr evenSide(const Expr &Length, const Expr &Most, std::int64_t Grain,
                       const Expr &Parts) {
    return call(Op::Runtime, IndexType, "acccc_tile_side",
                {Length, Most, index(Grain), Parts});
  }

  Grid gridOf(const Axis &A, const DependenceGraph &G, const Expr &Parts,
              Block &Code) {
    return gridOf(A, G, Code, [&](const Expr &Length) {
      return evenSide(Length, mostInCache(A, Code), A.Grain, Parts);
    });
  }

  Grid gridOf(const Axis &A, const DependenceGraph &G, Block &Code,
              llvm::function_ref<Expr(const Expr &Length)> SideFor) {
    const std::string &Name = A.Loop->Name->Name;
    const Span Values = valuesOf(G, A.H);
    const Expr First = named(Name + "_first", Values.Low, Code);
    Grid Tiles{.Origin = First,
               .Side = index(mostOf(A)),
               .End = named(Name + "_last", Values.High, Code)};
    if (A.IsOnGrid)
      Tiles.Origin =
          named(Name + "_origin",
                times(divideDown(First, Tiles.Side), Tiles.Side), Code);
    else if (mostOf(A) > 1)
      Tiles.Side =
          named(Name + "_side", SideFor(lengthOf(First, Tiles.End)), Code);
    Tiles.Count = named(
        Name + "_tiles",
        binary(Op::Div,
               plus(lengthOf(Tiles.Origin, Tiles.End), plus(Tiles.Side, -1)),
               Tiles.Side),
        Code);
    return Tiles;
  }

  /// Gives A's symbols the bounds of the tile Number.
  Block place(const Axis &A, const Grid &Tiles, const Expr &Number) const {
    const Var Low = T.N.Names.at(A.Low);
    return {
        assign(Low, plus(Tiles.Origin, times(Number, Tiles.Side))),
        assign(T.N.Names.at(A.High), plus(read(Low), plus(Tiles.Side, -1)))};
  }

  /// The tiles inside a leading one, for one member.
  Block own(const DependenceGraph &G) {
    return apart(sequential(G, Plan.Leading));
  }
  Block apart(Block Code) const {
    return only(routine(std::move(Code), Where, T.N.Restricted));
  }

  Polyhedra inEachTile() const {
    if (!IsBox)
      return T.anywhere();
    const Statement &S = Plan.heaviest();
    Polyhedra Known = S.Domain.renamed(S.counters(), [&](Symbol Counter) {
      return llvm::find_if(
                 Plan.Axes,
                 [&](const Axis &A) { return A.Loop->Counter == Counter; })
          ->Low;
    });
    for (const Axis &A : Plan.Axes) {
      const Polynomial More = Polynomial::of(A.High) - Polynomial::of(A.Low);
      Known = Known.where(A.Most == 1 ? equal(More, 0) : Facts{More});
    }
    return Known;
  }

  Block sequential(const DependenceGraph &G, size_t Number) {
    if (Number == Plan.Axes.size())
      return planTile(G, Plan, inEachTile(), T);
    const Axis &A = Plan.Axes[Number];
    Block Code;
    const Grid Tiles = IsBox ? Common.at(&A) : gridOf(A, G, index(1), Code);
    const Var Tile = P.Variables.add(A.Loop->Name->Name + "_tile", IndexType);
    Block Body = place(A, Tiles, read(Tile));
    append(Body, sequential(within(G, A), Number + 1));
    Code.push_back(forLoop(Tile, index(0), Tiles.Count, 1, std::move(Body)));
    return Code;
  }

  /// Deals out tiles, by their numbers along some axes.
  Block deal(llvm::ArrayRef<Var> Numbers, llvm::ArrayRef<Expr> Counts,
             llvm::ArrayRef<Axis> Axes, Block Body) {
    Block Code;
    for (const auto &[Count, A] : llvm::zip_equal(Counts, Axes)) {
      Code.push_back(teamEffect("share_loop", P.Member, {Count, index(1)}));
      Code.back().Where = A.Loop->Written->Where;
    }
    const int Manner = MustRepeat ? acccc_evenly : acccc_on_demand;
    Code.push_back(teamEffect("share", P.Member, {integer(IntType, Manner)}));
    Block Box;
    for (const size_t At : llvm::reverse(llvm::seq(Numbers.size()))) {
      const auto Bound = [&](const char *Name) {
        return named(
            Name, teamCall(IndexType, Name, P.Member, {integer(IntType, At)}),
            Box);
      };
      Body = only(forLoop(Numbers[At], Bound("box_low"), Bound("box_high"), 1,
                          std::move(Body)));
    }
    append(Box, apart(std::move(Body)));
    Code.push_back(whileLoop({}, teamCall(BoolType, "next_box", P.Member),
                             std::move(Box)));
    return Code;
  }

  /// The first axis is cut finer if the others give too few tiles.
  std::vector<Grid> gridsOf(llvm::ArrayRef<Axis> Leading, Block &Code) {
    std::vector<Grid> Grids(Leading.size());
    Expr Others = index(1);
    for (const size_t At : llvm::reverse(llvm::seq(Leading.size()))) {
      const Expr Wanted = times(teamSize(), index(Leading.size() > 1 ? 2 : 1));
      Grids[At] =
          gridOf(Leading[At], Plan.G,
                 At == 0 ? plus(binary(Op::Div, plus(Wanted, -1), Others), 1)
                         : index(1),
                 Code);
      Others = times(Others, binary(Op::Max, Grids[At].Count, index(1)));
    }
    return Grids;
  }

  /// The last two of Leading are a product's rows and columns.
  std::vector<Grid> productGridsOf(llvm::ArrayRef<Axis> Leading, Block &Code) {
    std::vector<Grid> Grids;
    Expr Others = index(1);
    for (const Axis &A : Leading.drop_back(2)) {
      Grids.push_back(gridOf(A, Plan.G, index(1), Code));
      Others = times(Others, Grids.back().Count);
    }
    const Axis &Rows = Leading.end()[-2];
    const Axis &Lanes = Leading.back();
    const Span Height = valuesOf(Plan.G, Rows.H);

    const Expr Parts = call(Op::Runtime, IndexType, "acccc_product_parts",
                            {teamSize(), boolean(!IsBox)});
    const Grid Columns = gridOf(Lanes, Plan.G, Code, [&](const Expr &Length) {
      return call(Op::Runtime, IndexType, "acccc_product_width",
                  {Length, index(mostOf(Lanes)), index(Lanes.Grain),
                   lengthOf(Height.Low, Height.High), index(mostOf(Rows)),
                   Others, Parts});
    });
    Grids.push_back(gridOf(Rows, Plan.G, Code, [&](const Expr &Length) {
      return call(Op::Runtime, IndexType, "acccc_product_height",
                  {Length, index(mostOf(Rows)), index(Rows.Grain),
                   times(Others, Columns.Count), Parts});
    }));
    Grids.push_back(Columns);
    return Grids;
  }

  Block shared() {
    const auto Leading = llvm::ArrayRef(Plan.Axes).take_front(Plan.Leading);
    Block Code;
    const std::vector<Grid> Grids = Plan.isPlainProduct() && Leading.size() > 1
                                        ? productGridsOf(Leading, Code)
                                        : gridsOf(Leading, Code);
    for (const Axis &A : llvm::drop_begin(Plan.Axes, Plan.Leading))
      if (IsBox)
        Common[&A] = gridOf(A, Plan.G, index(1), Code);
    std::vector<Var> Numbers;
    std::vector<Expr> Counts;
    Block Body;
    DependenceGraph Tile = Plan.G;
    for (const auto &[A, Tiles] : llvm::zip_equal(Leading, Grids)) {
      Numbers.push_back(
          P.Variables.add(A.Loop->Name->Name + "_tile", IndexType));
      Counts.push_back(Tiles.Count);
      append(Body, place(A, Tiles, read(Numbers.back())));
      Tile = within(std::move(Tile), A);
    }
    append(Body, sequential(Tile, Plan.Leading));
    append(Code, deal(Numbers, Counts, Leading, std::move(Body)));
    return Code;
  }

  Block diamonds() {
    const Axis &Up = Plan.Axes[0];
    const Axis &Down = Plan.Axes[1];
    Block Code;
    const Span Space = valuesOf(Plan.G.subgraph(Plan.G.heaviest()),
                                {Polynomial::of(Down.Loop->Counter)});
    const Expr Most = mostInCache(Down, Code);
    const Grid Tiles{
        .Origin = index(0),
        .Side = named("side",
                      evenSide(lengthOf(Space.Low, Space.High), Most,
                               Down.Grain, times(teamSize(), index(2))),
                      Code)};
    Axis Time = Up;
    for (const auto &[Form, Other] : llvm::zip_equal(Time.H, Down.H))
      Form += Other;
    Time.Low = T.newSymbol("wave_low");
    Time.High = T.newSymbol("wave_high");

    const Var Wave = P.Variables.add("wave", IndexType);
    Block Body{assign(T.N.Names.at(Time.Low), times(read(Wave), Tiles.Side)),
               assign(T.N.Names.at(Time.High),
                      plus(times(plus(read(Wave), 2), Tiles.Side), -2))};
    const Span Across = valuesOf(within(Plan.G, Time), Down.H);
    const Expr First =
        named("first_tile", divideDown(Across.Low, Tiles.Side), Body);
    const Var Number = P.Variables.add("tile", IndexType);
    Block Tile = place(Down, Tiles, plus(First, read(Number)));
    append(Tile,
           place(Up, Tiles, minus(read(Wave), plus(First, read(Number)))));
    append(Tile, sequential(within(within(Plan.G, Up), Down), Plan.Leading));
    append(Body,
           deal(Number, lengthOf(First, divideDown(Across.High, Tiles.Side)),
                Down, std::move(Tile)));
    Body.push_back(teamEffect("barrier", P.Member));
    const Span Waves = valuesOf(Plan.G, Time.H);
    Code.push_back(forLoop(
        Wave, plus(divideDown(plus(Waves.Low, 1), Tiles.Side), -1),
        plus(divideDown(Waves.High, Tiles.Side), 1), 1, std::move(Body)));
    return Code;
  }

  /// A tile's position counts the tiles before it, in a full rectangle of them.
  Block pipeline() {
    const Axis &Down = Plan.Axes[0];
    const Axis &Across = Plan.Axes[1];
    Block Code;
    const Grid Rows = gridOf(Down, Plan.G, teamSize(), Code);
    // A row starts a tile after the one above, and all members need one.
    constexpr int TilesPerMember = 2;
    const Grid Columns =
        gridOf(Across, Plan.G, times(teamSize(), index(TilesPerMember)), Code);
    Code.push_back(teamEffect("start_pipeline", P.Member));
    Code.back().Where = Down.Loop->Written->Where;

    const Var Row = P.Variables.add("row_of_tiles", IndexType);
    const Var Column = P.Variables.add("tile", IndexType);
    // Threads in neighbouring tiles would fight for the lines between them.
    const Expr Gap =
        named("gap",
              convert(IndexType,
                      binary(Op::Greater, Columns.Count,
                             times(teamSize(), index(2 * TilesPerMember)))),
              Code);
    const auto Between = [&](const Expr &Tiles, Block Work) {
      const Expr Start = times(read(Row), Columns.Count);
      const Expr Above = binary(Op::Min, plus(Tiles, Gap), Columns.Count);
      Work.insert(
          Work.begin(),
          ifThen(binary(Op::Greater, read(Row), index(0)),
                 {teamEffect("await_tiles", P.Member,
                             {plus(minus(Start, Columns.Count), Above)})}));
      Work.push_back(
          teamEffect("finish_tiles", P.Member, {plus(Start, Tiles)}));
      return Work;
    };
    const DependenceGraph InRow = within(Plan.G, Down);
    Block Tile = place(Across, Columns, read(Column));
    append(Tile, own(within(InRow, Across)));
    const Span Used = valuesOf(InRow, Across.H);
    const auto TileAt = [&](const Expr &Value) {
      return divideDown(minus(Value, Columns.Origin), Columns.Side);
    };
    Block Body = place(Down, Rows, read(Row));
    Body.push_back(
        forLoop(Column, binary(Op::Max, TileAt(Used.Low), index(0)),
                binary(Op::Min, plus(TileAt(Used.High), 1), Columns.Count), 1,
                Between(plus(read(Column), 1), std::move(Tile))));
    append(Body, Between(Columns.Count, {}));
    Body.push_back(assign(Row, plus(read(Row), teamSize())));
    Code.push_back(
        assign(Row, convert(IndexType, teamCall(IntType, "rank", P.Member))));
    Code.push_back(whileLoop({}, binary(Op::Less, read(Row), Rows.Count),
                             std::move(Body)));
    return Code;
  }

  const Tiling &Plan;
  Tiler &T;
  Planning &P;
  SourceSpan Where;
  /// Each tile has to go to the same member in every run.
  bool MustRepeat = false;
  /// No tile is empty, so the inner axes have common grids, found in advance.
  const bool IsBox = Plan.isBoxProduct();
  std::map<const Axis *, Grid> Common;
};

} // namespace

Block planTiles(const Tiling &Plan, Tiler &T) {
  T.IsStuck |= !keepsDependences(Plan, T);
  return T.IsStuck ? Block() : TileWriter(Plan, T).write();
}

} // namespace acccc
