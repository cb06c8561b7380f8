#include "Plan/Tiles/Diagonals.h"

#include "Plan/Tiles/DiagonalLanes.h"
#include "Plan/Tiles/Scan.h"
#include "Plan/Tiles/Span.h"

#include "llvm/ADT/STLExtras.h"

namespace acccc {
namespace {

/// The least lag from row to row that leaves no dependence on a diagonal.
std::optional<Wide> lagOf(const DependenceGraph &G, const Polynomial &Row,
                          const Polynomial &Column) {
  constexpr Wide MostLag = 4;
  for (Wide Lag = 1; Lag <= MostLag; ++Lag)
    if (const Hyperplane Front{(Row * Lag) + Column};
        G.follows(Front) && G.along(Front).Edges.empty())
      return Lag;
  return std::nullopt;
}

/// The strip's corners, and a strip that is not whole, go element by element.
Block withLanes(const DependenceGraph &Strip, const Diagonal &Shape,
                DiagonalLanes &Lanes, const Polyhedra &Context, Tiler &T) {
  const auto &[S, Instances, Values] = Strip.Parts[0];
  const Polynomial Row = S->counter(Shape.Row);
  const Polynomial Front = (Row * Shape.Lag) + S->counter(Shape.Column);
  std::vector<Symbol> Fixed;
  llvm::append_range(Fixed, llvm::make_first_range(Values));
  const Polynomial Top = Polynomial::of(Shape.FirstRow);
  const Polynomial Bottom = Top + Lanes.count() - 1;
  const Symbol Rows = S->Loops[Shape.Row]->Counter;
  Facts Whole = throughout(T.constraintsOf(Instances.without(Fixed), Context),
                           Rows, Top, Bottom);
  // An element that the nest stores can also be loaded.
  const auto [Up, Down] = Lanes.guessedRows();
  if (Up != Down)
    for (Polynomial &Fact : throughout(T.constraintsOf(S->Domain, T.anywhere()),
                                       Rows, Top + Up, Bottom + Down)) {
      for (const auto &[Counter, Value] : Values)
        Fact = Fact.replace(Counter, Value);
      Whole.push_back(std::move(Fact));
    }
  const Span Columns = boundsOn(S->Loops[Shape.Column]->Counter, Whole, T);
  if (!Columns.Low || !Columns.High) {
    T.IsStuck = true;
    return {};
  }
  // In the first row's columns: all that the lanes hold is in the strip.
  Block Code;
  const Polynomial First =
      T.define("first_step",
               plus(Columns.Low,
                    (Shape.Lag * (Lanes.count() - 1 + Down)) + Lanes.behind()),
               Code);
  const Expr Before = T.valueOf(First - 1);
  const Polynomial Last = T.define(
      "last_step",
      select(T.holds(Columns.Guard),
             binary(Op::Max,
                    plus(Columns.High, (Shape.Lag * Up) - Lanes.ahead()),
                    Before),
             Before),
      Code);
  const auto Corner = [&](const Polynomial &Side) {
    DependenceGraph Part = Strip;
    Part.Parts[0].Instances = Instances.where({Side});
    return scanPlainly(Part, {{Front}, {Row}}, Context, T);
  };
  const Polynomial Step = Front - (Top * Shape.Lag);
  append(Code, Corner(First - 1 - Step));
  append(Code, provided(T.holds({Last - First}),
                        Lanes.write(T.valueOf(First), T.valueOf(Last))));
  append(Code, Corner(Step - Last - 1));
  return Code;
}

} // namespace

std::optional<Block> planDiagonals(const DependenceGraph &G, size_t Row,
                                   size_t Column, const Polyhedra &Context,
                                   Tiler &T) {
  const Statement &S = *G.Parts[0].Of;
  const Hyperplane Rows = G.counters(Row);
  if (!T.allows(Transformation::Wavefronts) || hasLoop(S.Body) ||
      llvm::any_of(G.Edges,
                   [](const DependenceGraph::Edge &E) { return E.IsUpdate; }) ||
      !G.follows(Rows) || G.along(Rows).Edges.empty())
    return std::nullopt;
  const std::optional<Wide> Lag = lagOf(G, Rows[0], S.counter(Column));
  if (!Lag)
    return std::nullopt;
  const Diagonal Shape{Row, Column, *Lag, T.newSymbol("first_row")};
  DiagonalLanes Lanes(G.Parts[0], Shape, T);
  // Without vectors, only slow arithmetic gains from the other order.
  if (!Lanes.canWrite() && llvm::none_of(S.Touches, [](const Touch &Each) {
        return Each.IsWrite && Each.Ty.isFloating();
      }))
    return std::nullopt;

  T.tell(*S.Loops[Column], RemarkKind::Wavefront, "diagonals");
  const Span Values = spanOf(Shape.FirstRow, G, Rows, Context, T);
  const Polyhedra Inside = Context.where(Values.Guard + Values.Bounds);
  const std::int64_t Height =
      Lanes.canWrite() ? Lanes.count() : T.P.Target.OperationsInFlight;
  const Polynomial Below = Rows[0] - Polynomial::of(Shape.FirstRow);
  DependenceGraph Strip = G;
  Strip.Parts[0].Instances =
      G.Parts[0].Instances.where({Below, Height - 1 - Below});
  Block Body =
      Lanes.canWrite()
          ? withLanes(Strip, Shape, Lanes, Inside, T)
          : scanPlainly(Strip, {{(Rows[0] * *Lag) + S.counter(Column)}, Rows},
                        Inside, T);
  return provided(T.holds(Values.Guard),
                  only(loopOver(Shape.FirstRow, Values.Low, Values.High, Height,
                                std::move(Body), T)));
}

} // namespace acccc
