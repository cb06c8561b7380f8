#include "Plan/Tiles/Scan.h"

#include "Plan/Fallback.h"
#include "Plan/Tiles/Diagonals.h"
#include "Plan/Tiles/Grouping.h"
#include "Plan/Tiles/Innermost.h"
#include "Plan/Tiles/Products/RegisterTile.h"
#include "Plan/Tiles/Span.h"

#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/Sequence.h"
#include "llvm/ADT/StringExtras.h"

namespace acccc {
namespace {

using Part = DependenceGraph::Part;

/// Form, in the counters that are still open.
Polynomial reduced(Polynomial Form, const Part &Of) {
  for (const auto &[Counter, Value] : Of.Values)
    Form = Form.replace(Counter, Value);
  return Form;
}

/// The depth of a counter that Form, which is reduced, can be solved for.
std::optional<size_t> solvable(const Polynomial &Form, const Part &Of) {
  for (const size_t Depth : llvm::reverse(llvm::seq(Of.Of->depth())))
    if (magnitude(Form.factorOf({Of.Of->Loops[Depth]->Counter})) == 1)
      return Depth;
  return std::nullopt;
}

/// The instances of G at which H has this value.
DependenceGraph slice(const DependenceGraph &G, const Hyperplane &H,
                      const Polynomial &Value) {
  DependenceGraph Slice = G.along(H);
  for (const auto &[Each, Form] : llvm::zip_equal(Slice.Parts, H)) {
    Each.Instances = Each.Instances.where(equal(Form, Value));
    const Polynomial Zero = reduced(Form, Each) - Value;
    const std::optional<size_t> Depth = solvable(Zero, Each);
    if (!Depth)
      continue;
    const Symbol Counter = Each.Of->Loops[*Depth]->Counter;
    const Polynomial Solved =
        Polynomial::of(Counter) - (Zero * Zero.factorOf({Counter}));
    for (Polynomial &Other : llvm::make_second_range(Each.Values))
      Other = Other.replace(Counter, Solved);
    Each.Values[Counter] = Solved;
  }
  return Slice;
}

bool haveLoopAt(const DependenceGraph &G, size_t Depth) {
  return llvm::all_of(
      G.Parts, [&](const Part &Each) { return Depth < Each.Of->depth(); });
}

class Scanner {
public:
  Scanner(const DependenceGraph &Whole, const ScanHints &Hints, Tiler &T)
      : Hints(Hints), T(T) {
    for (const Hyperplane &H : Hints.Band) {
      auto &Forms = Band.emplace_back();
      for (const auto &[Each, Form] : llvm::zip_equal(Whole.Parts, H))
        Forms[Each.Of] = Form;
    }
  }

  Block scan(const DependenceGraph &G, const Polyhedra &Context) {
    std::vector<size_t> Present;
    for (const auto &[Number, Each] : llvm::enumerate(G.Parts))
      if (!(Each.Instances & Context).isEmpty())
        Present.push_back(Number);
    const DependenceGraph Left = G.subgraph(Present);
    Block Code;
    for (const std::vector<size_t> &Group : groupsOf(Left, T)) {
      T.IsStuck |= T.N.Limit.isSpent();
      if (!T.IsStuck)
        append(Code, scanGroup(Left.subgraph(Group), Context));
    }
    return Code;
  }

  Block scanPlainly(const DependenceGraph &G, llvm::ArrayRef<Hyperplane> Order,
                    const Polyhedra &Context) {
    if (Order.empty())
      return statements(G, Context);
    return keptPlain(
        loop(G, Order[0], Context,
             [&](const DependenceGraph &Slice, const Polyhedra &Inside) {
               return scanPlainly(Slice, Order.drop_front(), Inside);
             }));
  }

private:
  using Continuation =
      llvm::function_ref<Block(const DependenceGraph &, const Polyhedra &)>;

  Block statements(const DependenceGraph &G, const Polyhedra &Context) {
    const Part &First = G.Parts[0];
    return provided(
        T.holds(T.constraintsOf(First.Instances.without(First.Of->counters()),
                                Context)),
        instantiate(G, T));
  }

  /// A loop over the values of H. It is the one place where an order is made.
  Block loop(const DependenceGraph &G, const Hyperplane &H,
             const Polyhedra &Context, Continuation Body,
             llvm::function_ref<Block(Stmt)> Finish = only) {
    T.IsStuck |= !G.follows(H);
    const Part &Main = G.Parts[G.heaviest()];
    const std::optional<size_t> Depth =
        solvable(reduced(H[G.heaviest()], Main), Main);
    const Symbol V =
        T.newSymbol(Depth ? Main.Of->Loops[*Depth]->Name->Name : "step");
    const Span Values = spanOf(V, G, H, Context, T);
    Block Inside = Body(slice(G, H, Polynomial::of(V)),
                        Context.where(Values.Guard + Values.Bounds));
    if (Inside.empty())
      return {};
    return provided(
        T.holds(Values.Guard),
        Finish(loopOver(V, Values.Low, Values.High, 1, std::move(Inside), T)));
  }

  Block loop(const DependenceGraph &G, const Hyperplane &H,
             const Polyhedra &Context) {
    return loop(G, H, Context,
                [&](const DependenceGraph &Slice, const Polyhedra &Inside) {
                  return scan(Slice, Inside);
                });
  }

  /// The open loops of a part, in the order that is best for it.
  std::vector<size_t> bestOrder(const Part &Of) const {
    std::vector<size_t> Order = openDepths(Of);
    const auto PutLast = [&](size_t Depth) {
      if (std::erase(Order, Depth) != 0)
        Order.push_back(Depth);
    };
    if (Order.empty() ||
        (!T.allows(Transformation::Interchange) &&
         (Order.size() <= 3 || !Hints.Products.contains(Of.Of))))
      return Order;
    if (const auto Found = Hints.Products.find(Of.Of);
        Found != Hints.Products.end())
      for (const size_t Depth :
           {Found->second.Row, Found->second.Sum, Found->second.Lane})
        PutLast(Depth);
    if (!Hints.Products.contains(Of.Of) || Order.size() <= 3)
      PutLast(laneLoopOf(*Of.Of));
    return Order;
  }

  /// Whether a loop over H is legal, and brings the end nearer.
  static bool leadsOn(const DependenceGraph &G, const Hyperplane &H) {
    bool Fixes = false;
    for (const auto &[Each, Form] : llvm::zip_equal(G.Parts, H)) {
      const Polynomial Open = reduced(Form, Each);
      const bool IsSolvable = solvable(Open, Each).has_value();
      if (!IsSolvable && llvm::any_of(Each.Of->counters(), [&](Symbol Counter) {
            return Open.mentions(Counter);
          }))
        return false;
      Fixes |= IsSolvable;
    }
    return G.follows(H) && (Fixes || !G.isParallel(H));
  }

  std::optional<Hyperplane> outermost(const DependenceGraph &G) const {
    const Part &Main = G.Parts[G.heaviest()];
    std::vector<Hyperplane> Choices;
    for (const size_t Depth : bestOrder(Main)) {
      const Symbol Counter = Main.Of->Loops[Depth]->Counter;
      const bool AreAligned = llvm::all_of(G.Parts, [&](const Part &Each) {
        return Each.Of->depth() == Main.Of->depth();
      });
      if (AreAligned)
        Choices.push_back(G.counters(Depth));
      for (const auto &Forms : Band) {
        Hyperplane H;
        for (const Part &Each : G.Parts)
          H.push_back(Forms.at(Each.Of));
        const Polynomial Open = reduced(Forms.at(Main.Of), Main);
        if (Open.mentions(Counter) &&
            llvm::count_if(Main.Of->counters(),
                           [&](Symbol S) { return Open.mentions(S); }) == 1)
          Choices.push_back(std::move(H));
      }
      if (!AreAligned && llvm::all_of(G.Parts, [&](const Part &Each) {
            return Depth < Each.Of->depth() &&
                   Each.Of->Loops[Depth] == Main.Of->Loops[Depth];
          }))
        Choices.push_back(G.counters(Depth));
    }
    // The order of the text always does.
    for (size_t Depth = 0; haveLoopAt(G, Depth); ++Depth)
      Choices.push_back(G.counters(Depth));
    const auto Found = llvm::find_if(
        Choices, [&](const Hyperplane &H) { return leadsOn(G, H); });
    return Found == Choices.end() ? std::nullopt : std::optional(*Found);
  }

  Block scanGroup(const DependenceGraph &G, const Polyhedra &Context) {
    const std::vector<size_t> Open = bestOrder(G.Parts[0]);
    const bool IsOne = areAlike(G);
    if (IsOne && Open.empty() && isInTextOrder(G))
      return statements(G, Context);
    if (G.Parts.size() == 1)
      if (std::optional<Block> Code = scanSpecially(G, Open, Context))
        return std::move(*Code);
    // Only register tiles run the statements that a product has absorbed.
    if (const auto Found = Hints.Products.find(G.Parts[0].Of);
        Found != Hints.Products.end() && Open.size() <= 3)
      T.IsStuck |= !Found->second.Around.Steps.empty();
    if (IsOne && Open.size() == 1 && G.follows(G.counters(Open[0])) &&
        isInTextOrder(G.along(G.counters(Open[0]))))
      return innermost(G, Open[0], Context);
    if (const std::optional<Hyperplane> H = outermost(G))
      return loop(G, *H, Context);
    T.IsStuck = true;
    return {};
  }

  static bool isInTextOrder(const DependenceGraph &G) {
    return llvm::all_of(
        G.Edges, [](const DependenceGraph::Edge &E) { return E.From < E.To; });
  }

  Block innermost(const DependenceGraph &G, size_t Depth,
                  const Polyhedra &Context) {
    const Statement &S = *G.Parts[G.heaviest()].Of;
    if (Depth + 1 != S.depth())
      T.tell(*S.Loops[Depth], RemarkKind::Interchanged, "innermost");
    for (const Part &Each : G.Parts)
      if (const AffineLoop &Own = *Each.Of->Loops[0];
          &Own != G.Parts[0].Of->Loops[0])
        T.tell(Own, RemarkKind::Fused, "fused",
               {llvm::utostr(G.Parts[0].Of->Loops[0]->Written->Where.Line)});
    return loop(
        G, G.counters(Depth), Context,
        [&](const DependenceGraph &Slice, const Polyhedra &Inside) {
          return statements(Slice, Inside);
        },
        [&](Stmt Loop) {
          return planInnermost(std::move(Loop), G, Depth, Hints.HasLongRows, T);
        });
  }

  /// The forms that only a single statement can take.
  std::optional<Block> scanSpecially(const DependenceGraph &G,
                                     llvm::ArrayRef<size_t> Open,
                                     const Polyhedra &Context) {
    const Statement &S = *G.Parts[0].Of;
    if (const auto Found = Hints.Products.find(&S);
        Found != Hints.Products.end() &&
        T.allows(Transformation::RegisterTiling)) {
      const Product &Shape = Found->second;
      if (std::ranges::is_permutation(
              Open, std::array{Shape.Row, Shape.Sum, Shape.Lane}))
        return planRegisterTiles(G, Shape, Context, T);
    }
    const auto Split = [&](const DependenceGraph &Row) {
      return T.allows(Transformation::Splitting)
                 ? splitAtPivot(Row, Open.back())
                 : std::nullopt;
    };
    if (const auto Parts = Open.size() == 1 ? Split(G) : std::nullopt) {
      T.tell(*S.Loops[Open[0]], RemarkKind::SplitAt, "split");
      return scan(*Parts, Context);
    }
    if (Open.size() == 2 && T.N.Tables.empty() &&
        !Split(G.along(G.counters(Open[0]))))
      return planDiagonals(G, Open[0], Open[1], Context, T);
    return std::nullopt;
  }

  const ScanHints &Hints;
  Tiler &T;
  std::vector<std::map<const Statement *, Polynomial>> Band;
};

} // namespace

Block scan(const DependenceGraph &G, const ScanHints &Hints,
           const Polyhedra &Context, Tiler &T) {
  return Scanner(G, Hints, T).scan(G, Context);
}

Block scanPlainly(const DependenceGraph &G, llvm::ArrayRef<Hyperplane> Order,
                  const Polyhedra &Context, Tiler &T) {
  const ScanHints None;
  return Scanner(G, None, T).scanPlainly(G, Order, Context);
}

} // namespace acccc
