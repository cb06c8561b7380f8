// Each element gets its updates in the order of the text, so the result is the
// sequential program's, bit for bit.
#include "Plan/Tiles/RegisterTile.h"

#include "Analysis/Slice.h"
#include "Plan/Fallback.h"
#include "Plan/Tiles/Panels.h"
#include "Plan/Tiles/Scan.h"
#include "Plan/Vectors/Widen.h"

#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/Sequence.h"
#include "llvm/ADT/StringExtras.h"

namespace acccc {
namespace {

class RegisterTiler {
public:
  RegisterTiler(const DependenceGraph &G, const Product &Shape,
                const Polyhedra &Context, Tiler &T)
      : G(G), S(*G.Parts[0].Of), Store(S.Body.back()), Shape(Shape),
        Context(Context), T(T), FirstRow(T.newSymbol("first_row")),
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
    const Stretch Row = stretchOf(Shape.Row, Guard, Code);
    const Stretch Lane = stretchOf(Shape.Lane, Guard, Code);
    const Stretch Sum = stretchOf(Shape.Sum, Guard, Code);

    Block Tile;
    for (const Expr &E : Shape.OfLanes) {
      Columns.emplace_back(E,
                           Panel::Shape{Lane, Sum, Shape.width(), Shape.Depth,
                                        Shape.Breadth / Shape.width(), true},
                           S, T);
      append(Tile, Columns.back().fill(T.constraintsOf(OfLanes, Context)));
    }
    Block Strip;
    for (const Expr &E : Shape.OfRows) {
      Rows.emplace_back(
          E, Panel::Shape{rows(), Sum, Shape.Rows, Shape.Depth, 1, false}, S,
          T);
      append(Strip, Rows.back().fill(T.constraintsOf(OfRows, Context)));
    }
    Strip.push_back(loopOver(FirstLane, T.valueOf(Lane.Low),
                             T.valueOf(Lane.High), Shape.width(),
                             registerTile(Sum), T));
    Tile.push_back(loopOver(FirstRow, T.valueOf(Row.Low), T.valueOf(Row.High),
                            Shape.Rows, std::move(Strip), T));
    append(Code, provided(T.holds(Guard), std::move(Tile)));
    report();
    return Code;
  }

private:
  Symbol counter(size_t Depth) const { return S.Loops[Depth]->Counter; }
  Stretch rows() const {
    const Polynomial First = Polynomial::of(FirstRow);
    return {counter(Shape.Row), First, First + Shape.Rows - 1};
  }
  Stretch lanes() const {
    const Polynomial First = Polynomial::of(FirstLane);
    return {counter(Shape.Lane), First, First + Shape.width() - 1};
  }

  Stretch stretchOf(size_t Depth, Facts &Guard, Block &Code) {
    std::vector<Symbol> Others = S.counters();
    std::erase(Others, counter(Depth));
    const Span Values =
        spanOf(counter(Depth), Points.without(Others), Context, T);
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

  /// That All hold of each element of the register tile; or that each may hold
  /// of some element.
  Facts atCorners(Facts All, bool OfEach) const {
    for (const Stretch &Side : {rows(), lanes()})
      All = throughout(std::move(All), Side.Counter,
                       OfEach ? Side.Low : Side.High,
                       OfEach ? Side.High : Side.Low);
    return All;
  }

  /// The instances in the register tile for which Side holds, one by one.
  Block ragged(const Polynomial &Side) {
    Facts Inside{Side};
    for (const Stretch &Each : {rows(), lanes()})
      Inside =
          std::move(Inside) + Facts{Polynomial::of(Each.Counter) - Each.Low,
                                    Each.High - Polynomial::of(Each.Counter)};
    DependenceGraph Edge = G;
    Edge.Parts[0].Instances = Edge.Parts[0].Instances.where(Inside);
    return scanPlainly(
        Edge,
        {G.counters(Shape.Sum), G.counters(Shape.Row), G.counters(Shape.Lane)},
        Context, T);
  }

  Block registerTile(const Stretch &Sum) {
    const Span Each =
        boundsOn(Sum.Counter, T.constraintsOf(Points, Context), T);
    // The steps that all its elements take.
    const Span Common =
        boundsOn(Sum.Counter, atCorners(Each.Bounds, /*OfEach=*/true), T);
    Block Code;
    const Polynomial First = T.define(
        "first_step", binary(Op::Max, Common.Low, T.valueOf(Sum.Low)), Code);
    const Polynomial Last = T.define(
        "last_step",
        binary(Op::Max, binary(Op::Min, Common.High, T.valueOf(Sum.High)),
               T.valueOf(First - 1)),
        Code);
    const auto IsRagged = [&](Wide Sign) {
      return llvm::any_of(Each.Bounds, [&](const Polynomial &Bound) {
        return Bound.factorOf({Sum.Counter}) * Sign > 0 &&
               (Bound.mentions(counter(Shape.Row)) ||
                Bound.mentions(counter(Shape.Lane)));
      });
    };
    const Polynomial Step = Polynomial::of(Sum.Counter);
    if (IsRagged(1))
      append(Code, ragged(First - 1 - Step));
    append(Code, provided(T.holds({Last - First}),
                          commonSteps({Sum.Counter, First, Last}, Each.Guard)));
    if (IsRagged(-1))
      append(Code, ragged(Step - Last - 1));
    return provided(T.holds(atCorners(Each.Guard, /*OfEach=*/false)),
                    std::move(Code));
  }

  /// A tile that the edge cuts is worked on in a copy.
  Block commonSteps(const Stretch &Steps, const Facts &Exists) {
    const Type Ty = Store.value()->Ty;
    const Var Copy = T.P.Variables.add("edge", AddressType);
    const Var IsWhole = T.P.Variables.add("is_whole", BoolType);
    const auto InCopy = [&](const Polynomial &Row, const Polynomial &Lane) {
      return advance(read(Copy), T.valueOf((Row * Shape.width()) + Lane),
                     Ty.Bytes);
    };
    const Expr Slot = InCopy(S.counter(Shape.Row) - rows().Low,
                             S.counter(Shape.Lane) - lanes().Low);
    const auto AtEdge = [&](Stmt Move) {
      for (const Stretch &Side : {lanes(), rows()})
        Move = loopOver(Side.Counter, T.valueOf(Side.Low), T.valueOf(Side.High),
                        1, only(std::move(Move)), T);
      return ifThen(unary(Op::Not, read(IsWhole)),
                    keptPlain(only(std::move(Move))));
    };

    Block Code{assign(IsWhole, T.holds(atCorners(Exists, /*OfEach=*/true)))};
    Code.push_back(AtEdge(
        store(Slot,
              select(T.holds(Exists), load(Ty, Store.address(), Store.Source),
                     number(Ty, 0)),
              nullptr)));
    Block Step;
    Block Stores;
    for (const std::int64_t Row : llvm::seq(Shape.Rows)) {
      const Var Home = T.P.Variables.add("row", AddressType);
      const Expr InPlace =
          substitute(Store.address(),
                     {{S.Loops[Shape.Row]->Name, T.valueOf(rows().Low + Row)},
                      {S.Loops[Shape.Lane]->Name, T.valueOf(lanes().Low)}});
      Code.push_back(
          assign(Home, select(read(IsWhole), InPlace, InCopy(Row, 0))));
      for (const std::int64_t Vector : llvm::seq(Shape.Vectors)) {
        const Var Total = T.P.Variables.add("total", Ty.times(Shape.Lanes));
        const Expr Address =
            advance(read(Home), index(Vector * Shape.Lanes), Ty.Bytes);
        Code.push_back(assign(Total, load(Total->Ty, Address, nullptr)));
        append(Step, update(Total, Row, Vector * Shape.Lanes));
        Stores.push_back(store(Address, read(Total), nullptr));
      }
    }
    Code.push_back(loopOver(Steps.Counter, T.valueOf(Steps.Low),
                            T.valueOf(Steps.High), 1, std::move(Step), T));
    Code.back().Vector.Kind = VectorHint::Never;
    append(Code, std::move(Stores));
    Code.push_back(AtEdge(ifThen(
        T.holds(Exists),
        {store(Store.address(), load(Ty, Slot, nullptr), Store.Source)})));
    return only(storage(Copy, index(Shape.Rows * Shape.width() * Ty.Bytes),
                        std::move(Code)));
  }

  /// The statement, for one vector of the tile.
  Block update(Var Total, std::int64_t Row, std::int64_t Lane) {
    Substitution Own;
    const std::function<Expr(const Expr &, bool)> Widen = [&](const Expr &Root,
                                                              bool MayFuse) {
      return widen(Root, Shape.Lanes, [&](const Expr &E) -> Expr {
        if (E->Kind == Op::Load && same(E->Operands[0], Store.address()))
          return read(Total);
        if (E->Kind == Op::Read && Own.contains(E->Name))
          return Own.at(E->Name);
        if (E != Root || !MayFuse || !couldFuse(E)) {
          for (const Panel &Each : Rows)
            if (same(Each.operand(), E))
              return broadcast(Each.at(rows().Low, Row, 1), Shape.Lanes);
          for (const Panel &Each : Columns)
            if (same(Each.operand(), E))
              return Each.at(lanes().Low, Lane, Shape.Lanes);
        }
        if (!passesFusion(E, E == Root && MayFuse))
          return nullptr;
        std::vector<Expr> Operands;
        for (const Expr &Operand : E->Operands)
          Operands.push_back(Widen(Operand, true));
        return withOperands(E, std::move(Operands));
      });
    };
    Block Code;
    for (const Stmt &Each : S.Body) {
      Expr Value = Widen(Each.value(), false);
      const Var Target =
          Each.Target ? T.P.Variables.add(Each.Target->Name, Value->Ty) : Total;
      Code.push_back(assign(Target, std::move(Value), Each.Where));
      if (Each.Target)
        Own[Each.Target] = read(Target);
    }
    return Code;
  }

  void report() {
    const std::string Size =
        llvm::itostr(Shape.Rows) + " x " + llvm::itostr(Shape.width());
    T.tell(*S.Loops[Shape.Sum], RemarkKind::RegisterTile,
           "registers(" + Size + ")", {Size});
    std::vector<std::string> Names;
    for (const Expr &Operand :
         llvm::concat<const Expr>(Shape.OfRows, Shape.OfLanes))
      forEachNode(Operand, [&](const Expr &E) {
        if (E->Source && !llvm::is_contained(Names, E->Source->Name))
          Names.push_back(E->Source->Name);
      });
    if (!Names.empty())
      T.tell(*S.Loops[Shape.Sum], RemarkKind::Packed,
             "packed(" + llvm::join(Names, ", ") + ")",
             {llvm::join(Names, ", ")});
    T.P.Told.vectorized(*S.Loops[Shape.Lane]->Written, Shape.Lanes,
                        /*HasReductions=*/false);
  }

  const DependenceGraph &G;
  const Statement &S;
  const Stmt &Store;
  const Product &Shape;
  const Polyhedra &Context;
  Tiler &T;
  /// The instances, in the product's three counters.
  Polyhedra Points;
  /// The corner of the register tile.
  Symbol FirstRow;
  Symbol FirstLane;
  std::vector<Panel> Rows;
  std::vector<Panel> Columns;
};

} // namespace

std::optional<Block> planRegisterTiles(const DependenceGraph &G,
                                       const Product &Shape,
                                       const Polyhedra &Context, Tiler &T) {
  if (!llvm::all_of(
          G.Edges, [](const DependenceGraph::Edge &E) { return E.IsUpdate; }) ||
      !G.isParallel(G.counters(Shape.Row)) ||
      !G.isParallel(G.counters(Shape.Lane)) ||
      !G.follows(G.counters(Shape.Sum)))
    return std::nullopt;
  return RegisterTiler(G, Shape, Context, T).plan();
}

} // namespace acccc
