// The loops of one tile of a product: a panel of columns, strips of rows, and
// a call of the kernel where they cross.
#include "Plan/Tiles/Products/RegisterTile.h"

#include "Plan/Tiles/Products/Ahead.h"
#include "Plan/Tiles/Products/Ends.h"
#include "Plan/Tiles/Products/Panels.h"
#include "Plan/Tiles/Products/Totals.h"
#include "Plan/Tiles/Scan.h"

#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"

namespace acccc {
namespace {

Expr divideUp(const Expr &X, std::int64_t Divisor) {
  return binary(Op::Div, plus(X, Divisor - 1), index(Divisor));
}

class RegisterTiler {
public:
  RegisterTiler(const DependenceGraph &G, Product Shape,
                const Polyhedra &Context, Tiler &T)
      : G(G), S(*G.Parts[0].Of), Shape(std::move(Shape)), Context(Context),
        T(T), FirstRow(T.newSymbol("first_row")),
        FirstLane(T.newSymbol("first_column")) {
    std::vector<Symbol> Fixed;
    llvm::append_range(Fixed, llvm::make_first_range(G.Parts[0].Values));
    Points = G.Parts[0].Instances.without(Fixed);
  }

  std::optional<Block> plan() {
    // Were they not convex, a panel might load what the program does not.
    const Polyhedra OfRows = Points.without(counter(Shape.Lane));
    const Polyhedra OfLanes = Points.without(counter(Shape.Row));
    if (!Points.isConvex() || !OfRows.isConvex() || !OfLanes.isConvex())
      return std::nullopt;
    Block Code;
    for (const auto &[Counter, Value] : G.Parts[0].Values)
      Code.push_back(assign(T.N.Names.at(Counter), T.valueOf(Value)));
    Facts Guard;
    Row = stretchOf(Shape.Row, Guard, Code);
    Lane = stretchOf(Shape.Lane, Guard, Code);
    Sum = stretchOf(Shape.Sum, Guard, Code);
    if (!AreExact)
      return std::nullopt;
    Steps = boundsOn(Sum.Counter, factsOf(Points, {Row, Lane, Sum}), T);

    Block Tile;
    AreFirst = flag("is_first", isAtEnd(Shape, S, Sum.Low, -1, T), Tile);
    AreLast = flag("is_last", isAtEnd(Shape, S, Sum.High, 1, T), Tile);
    if (const Expr Fits = fitsSmall()) {
      RegisterTiler Small = *this;
      Small.IsSmall = true;
      Block Quick = Small.tile(OfRows, OfLanes);
      Tile.push_back(ifThen(Fits, std::move(Quick), tile(OfRows, OfLanes)));
    } else {
      append(Tile, tile(OfRows, OfLanes));
    }
    append(Code, provided(T.holds(Guard), std::move(Tile)));
    report();
    return Code;
  }

private:
  Symbol counter(size_t Depth) const { return S.Loops[Depth]->Counter; }
  Stretch rows() const {
    const Polynomial First = Polynomial::of(FirstRow);
    return {Row.Counter, First, First + Shape.Rows - 1};
  }
  Expr flag(const std::string &Name, const Expr &Value, Block &Code) {
    Code.push_back(assign(T.P.Variables.add(Name, BoolType), Value));
    return read(Code.back().Target);
  }

  Stretch stretchOf(size_t Depth, Facts &Guard, Block &Code) {
    std::vector<Symbol> Others = S.counters();
    std::erase(Others, counter(Depth));
    const Polyhedra Shadow = Points.without(Others);
    AreExact &= Shadow.given(Context).isConvex();
    const Span Values = spanOf(counter(Depth), Shadow, Context, T);
    const std::string &Name = S.Loops[Depth]->Name->Name;
    const Stretch Result{counter(Depth),
                         T.define(Name + "_first", Values.Low, Code),
                         T.define(Name + "_last", Values.High, Code)};
    for (const Polynomial &Fact :
         Values.Guard + Facts{Result.High - Result.Low})
      if (!llvm::is_contained(Guard, Fact))
        Guard.push_back(Fact);
    return Result;
  }

  /// Set's constraints. The stretches stand for all that tie no two counters.
  Facts factsOf(const Polyhedra &Set, llvm::ArrayRef<Stretch> Sides) {
    Facts All = T.constraintsOf(Set, Context);
    std::erase_if(All, [&](const Polynomial &Fact) {
      return llvm::count_if(Sides, [&](const Stretch &Side) {
               return Fact.mentions(Side.Counter);
             }) < 2;
    });
    for (const Stretch &Side : Sides)
      All = std::move(All) + Side.facts();
    return All;
  }

  /// In a batch of small products, the tests for edges and copies take a fifth
  /// of the time. This says when none is needed; it is null if that is never.
  Expr fitsSmall() const {
    const auto Serves = [&](const Stretch &Across, bool HasLanes) {
      return [&, HasLanes](const Formula::Operand &Each) {
        return arrayOf(Each.Value, Across, Sum, HasLanes, T).has_value();
      };
    };
    if (!batchOf(Shape, S) || !Points.isBox(S.counters()) ||
        !llvm::all_of(Shape.Form.OfRows, Serves(Row, false)) ||
        !llvm::all_of(Shape.Form.OfLanes, Serves(Lane, true)))
      return nullptr;
    constexpr Wide Side = 48;
    const Expr Left = binary(
        Op::BitOr, binary(Op::Rem, T.valueOf(Row.length()), index(Shape.Rows)),
        binary(Op::Rem, T.valueOf(Lane.length()), index(Shape.Lanes)));
    return binary(Op::And, binary(Op::Equal, Left, index(0)),
                  T.holds({Side - Row.length(), Side - Lane.length(),
                           Side - Sum.length()}));
  }

  Block tile(const Polyhedra &OfRows, const Polyhedra &OfLanes) {
    Block Code;
    for (const Formula::Operand &Each : Shape.Form.OfLanes) {
      Columns.emplace_back(Each,
                           Panel::Extent{Lane, Sum,
                                         factsOf(OfLanes, {Lane, Sum}), true,
                                         uses(Row, Shape.Rows)},
                           Shape, T);
      append(Code, Columns.back().fill());
    }
    if (IsSmall && T.allows(Transformation::Prefetching))
      Batch =
          BatchAhead({.Row = Row, .Lane = Lane, .Sum = Sum}, Shape, S, T, Code);
    append(Code, blocks(factsOf(OfRows, {Row, Sum})));
    return Code;
  }

  Expr uses(const Stretch &Other, std::int64_t Side) const {
    return IsSmall ? nullptr : divideUp(T.valueOf(Other.length()), Side);
  }

  /// Rows that run along memory are copied strip by strip, and the others in
  /// blocks of strips.
  Block blocks(const Facts &Needed) {
    const Symbol First = T.newSymbol("first_of_block");
    Block Code;
    Stretch Some = Row;
    const bool HasBlocks = !IsSmall && Shape.BlockRows > Shape.Rows;
    if (HasBlocks) {
      Some.Low = Polynomial::of(First);
      Some.High = T.define("last_of_block",
                           binary(Op::Min, T.valueOf(Row.High),
                                  T.valueOf(Some.Low + Shape.BlockRows - 1)),
                           Code);
    }
    Block Filling;
    for (const Formula::Operand &Each : Shape.Form.OfRows) {
      Rows.emplace_back(Each,
                        Panel::Extent{Each.RunsAlongSum ? rows() : Some, Sum,
                                      Needed, false, uses(Lane, Shape.width())},
                        Shape, T);
      append(Each.RunsAlongSum ? Filling : Code, Rows.back().fill());
    }
    append(Code, plainLoop({FirstRow, Some.Low, Some.High},
                           strip(std::move(Filling)), T, Shape.Rows));
    return HasBlocks ? plainLoop({First, Row.Low, Row.High}, std::move(Code), T,
                                 Shape.BlockRows)
                     : Code;
  }

  Block strip(Block Filling) {
    Block Code;
    // With all steps in one tile, each strip can use the same cells.
    if (!Shape.Around.Cells.empty())
      placeCells(Shape,
                 Polynomial::of(Row.Counter) -
                     T.define("first_cell",
                              select(binary(Op::And, AreFirst, AreLast),
                                     T.valueOf(rows().Low), T.valueOf(Row.Low)),
                              Code),
                 Lane.offset(), T);
    const auto AtEnd = [&](const Expr &IsThere, const Block &Body) {
      if (!Body.empty())
        append(Code,
               provided(
                   IsThere,
                   plainLoop(rows(), planLine(Body, Lane, Steps.Guard, T), T)));
    };
    AtEnd(AreFirst, Shape.Around.Before);
    append(Code, std::move(Filling));
    const Facts InStrip = over(Steps.Guard, rows(), /*Everywhere=*/false);
    LastLane =
        T.define("last_column", boundsOn(Lane.Counter, InStrip, T).High, Code);
    append(Code, plainLoop({FirstLane, Lane.Low, LastLane}, registerTile(), T,
                           Shape.width()));
    AtEnd(AreLast, Shape.Around.After);
    return Code;
  }

  /// The instances in the register tile for which Side holds, one by one.
  Block ragged(const Polynomial &Side, const Stretch &Lanes) {
    const Facts Inside = Facts{Side} + rows().facts() + Lanes.facts();
    DependenceGraph Edge = G;
    Edge.Parts[0].Instances = Edge.Parts[0].Instances.where(Inside);
    return scanPlainly(
        Edge,
        {G.counters(Shape.Sum), G.counters(Shape.Row), G.counters(Shape.Lane)},
        Context, T);
  }

  bool isRagged(Wide Sign) const {
    return llvm::any_of(Steps.Bounds, [&](const Polynomial &Bound) {
      return Bound.factorOf({Sum.Counter}) * Sign > 0 &&
             (Bound.mentions(Row.Counter) || Bound.mentions(Lane.Counter));
    });
  }

  Block registerTile() {
    Block Code;
    const Polynomial Low = Polynomial::of(FirstLane);
    const Polynomial Vectors = T.define(
        "vectors",
        binary(Op::Min, divideUp(T.valueOf(LastLane - Low + 1), Shape.Lanes),
               index(Shape.Vectors)),
        Code);
    Piece Here{.Rows = rows(),
               .Lanes = {Lane.Counter, Low, Low + (Vectors * Shape.Lanes) - 1},
               .Steps = Sum,
               .Exists = IsSmall ? Facts() : Steps.Guard,
               .AreFirst = AreFirst};
    Block Body;
    if (isRagged(1) || isRagged(-1)) {
      // The steps that all its elements take.
      const Span Common =
          boundsOn(Sum.Counter, over(Steps.Bounds, {Here.Rows, Here.Lanes}), T);
      Here.Steps.Low = T.define(
          "first_step", binary(Op::Max, Common.Low, T.valueOf(Sum.Low)), Body);
      Here.Steps.High = T.define(
          "last_step",
          binary(Op::Max, binary(Op::Min, Common.High, T.valueOf(Sum.High)),
                 T.valueOf(Here.Steps.Low - 1)),
          Body);
    }
    const Polynomial Step = Polynomial::of(Sum.Counter);
    if (isRagged(1))
      append(Body, ragged(Here.Steps.Low - 1 - Step, Here.Lanes));
    append(Body, provided(T.holds({Here.Steps.High - Here.Steps.Low}),
                          commonSteps(Here, Vectors)));
    if (isRagged(-1))
      append(Body, ragged(Step - Here.Steps.High - 1, Here.Lanes));
    Facts Corners = Steps.Guard;
    for (const Polynomial &Known : Row.facts() + Lane.facts())
      std::erase(Corners, Known);
    append(Code, provided(T.holds(over(Corners, {Here.Rows, Here.Lanes},
                                       /*Everywhere=*/false)),
                          std::move(Body)));
    return Code;
  }

  Block commonSteps(const Piece &Here, const Polynomial &Vectors) {
    Block Code;
    KernelCall Call{.Steps = T.valueOf(Here.Steps.length()),
                    .Vectors = T.valueOf(Vectors)};
    for (const Panel &Each : Rows)
      Call.OfRows.push_back(Each.from(Here.Rows.Low, Here.Steps.Low));
    for (const Panel &Each : Columns)
      Call.OfLanes.push_back(Each.from(Here.Lanes.Low, Here.Steps.Low));
    if (!IsSmall && T.allows(Transformation::Prefetching))
      Code =
          planAhead({Row, Lane, Sum, Here.Rows.Low, Here.Lanes.Low, LastLane},
                    Shape, Call, T);
    Block After = Batch.during(Call);
    append(Code, planPiece(Here, Shape, std::move(Call), T));
    append(Code, std::move(After));
    return Code;
  }

  void report() {
    const AffineLoop &Loop = *S.Loops[Shape.Sum];
    const std::string Size =
        llvm::itostr(Shape.Rows) + " x " + llvm::itostr(Shape.width());
    T.tell(Loop, RemarkKind::RegisterTile, "registers(" + Size + ")", {Size});
    std::vector<std::string> Names;
    for (const Formula::Operand &Operand : llvm::concat<const Formula::Operand>(
             Shape.Form.OfRows, Shape.Form.OfLanes))
      forEachNode(Operand.Value, [&](const Expr &E) {
        if (E->Source && !llvm::is_contained(Names, E->Source->Name))
          Names.push_back(E->Source->Name);
      });
    if (!Names.empty())
      T.tell(Loop, RemarkKind::Packed,
             "packed(" + llvm::join(Names, ", ") + ")",
             {llvm::join(Names, ", ")});
    if (!Shape.Around.Steps.empty())
      T.tell(Loop, RemarkKind::EndsFused, "ends fused");
    if (Shape.Form.Scale)
      T.tell(Loop, RemarkKind::ScaleMoved, "scale moved");
    if (Shape.Form.PartsTerms)
      T.tell(Loop, RemarkKind::TermsParted, "terms parted");
    if (Shape.Lanes > 1)
      T.P.Told.vectorized(*S.Loops[Shape.Lane]->Written, Shape.Lanes,
                          /*HasReductions=*/false);
  }

  const DependenceGraph &G;
  const Statement &S;
  Product Shape;
  const Polyhedra &Context;
  Tiler &T;
  /// The instances, in the product's three counters; and the box around them.
  Polyhedra Points;
  Stretch Row{};
  Stretch Lane{};
  Stretch Sum{};
  bool AreExact = true;
  /// This is the version for which fitsSmall() holds.
  bool IsSmall = false;
  /// An element's steps. The guard says which elements there are.
  Span Steps;
  /// The tile has its elements' first steps; or their last.
  Expr AreFirst;
  Expr AreLast;
  /// The corner of the register tile, and the end of its strip.
  Symbol FirstRow;
  Symbol FirstLane;
  Polynomial LastLane;
  BatchAhead Batch;
  std::vector<Panel> Rows;
  std::vector<Panel> Columns;
};

} // namespace

std::optional<Block> planRegisterTiles(const DependenceGraph &G,
                                       const Product &Shape,
                                       const Polyhedra &Context, Tiler &T) {
  if (!G.onlyUpdates() || !G.isParallel(G.counters(Shape.Row)) ||
      !G.isParallel(G.counters(Shape.Lane)) ||
      !G.follows(G.counters(Shape.Sum)))
    return std::nullopt;
  return RegisterTiler(G, Shape, Context, T).plan();
}

} // namespace acccc
