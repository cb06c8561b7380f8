#include "Plan/Tiles/Products/Ends.h"

#include "Analysis/Slice.h"
#include "Plan/Tiles/Products/Lines.h"
#include "Plan/Vectors/Strides.h"

#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/Sequence.h"

namespace acccc {
namespace {

bool touches(const Statement &S, Symbol Array) {
  return std::ranges::count(S.Touches, Array, &Touch::Array) != 0;
}

/// Applies Replace to all of Shape that reaches its totals.
void rewriteTotals(Product &Shape,
                   llvm::function_ref<Expr(const Expr &)> Replace) {
  for (Block *B : {&Shape.Update, &Shape.Around.Before, &Shape.Around.After})
    rewriteExprs(*B, Replace);
  for (Formula::Total &Total : Shape.Form.Totals)
    Total.Address = rewrite(Total.Address, Replace);
}

class Absorber {
public:
  Absorber(const Statement &Main, Product &Shape, const DependenceGraph &G,
           Tiler &T)
      : Main(Main), Shape(Shape), G(G), T(T) {
    std::vector<Symbol> Others;
    for (const size_t Depth : llvm::seq(Main.depth()))
      if (!llvm::is_contained(Shape.Sums, Depth)) {
        Own.push_back(Main.Loops[Depth]);
        Others.push_back(Own.back()->Counter);
      }
    Steps = Main.Domain.without(Others);
    Taken.push_back({&Main, Own});
  }

  /// Whether all elements take the same steps, which fill a box.
  bool hasEvenSteps() const { return Steps.isBox(Main.counters()); }

  /// Takes all of Other's statements, or none.
  bool take(const Tiling &Other, bool ComesFirst) {
    // They will run in the order of the text.
    if (llvm::any_of(Other.G.Edges, [](const DependenceGraph::Edge &E) {
          return E.From > E.To;
        }))
      return false;
    const size_t Known = Taken.size();
    Block Code;
    for (const DependenceGraph::Part &Part : Other.G.Parts) {
      if (!match(*Part.Of)) {
        Taken.resize(Known);
        return false;
      }
      Substitution Counters;
      for (const auto &[From, To] : llvm::zip_equal(Taken.back().Loops, Own))
        Counters[From->Name] = read(To->Name);
      Block Body = Part.Of->Body;
      rewriteExprs(Body,
                   [&](const Expr &E) { return substitute(E, Counters); });
      append(Code, std::move(Body));
    }
    Block &End = ComesFirst ? Shape.Around.Before : Shape.Around.After;
    End.insert(ComesFirst ? End.begin() : End.end(), Code.begin(), Code.end());
    return true;
  }

  void finish() {
    if (Taken.size() == 1)
      return;
    Shape.Around.Steps = Steps.pieces()[0];
    // With no step there would be no tile, and so no ends.
    T.N.Guard.push_back(ifThen(
        unary(Op::Not, T.holds(T.constraintsOf(Steps.without(Main.counters()),
                                               T.anywhere()))),
        {leave(T.N.Fail)}));
    std::erase_if(T.N.Expansions, [&](const Expansion &Each) {
      if (!isOwn(T.N.N.Symbols.parameter(read(Each.Address))))
        return false;
      if (!storeDirectly(Each))
        Shape.Around.Cells.push_back(Each);
      return true;
    });
    findStarts();
  }

private:
  /// A statement, and its loops in the order of Own.
  struct Matched {
    const Statement *Of;
    std::vector<const AffineLoop *> Loops;
  };

  /// Whether no dependence among All crosses the loops at this place.
  bool agree(llvm::ArrayRef<Matched> All, size_t Place) const {
    std::vector<size_t> Numbers;
    Hyperplane H;
    for (const Matched &Each : All) {
      Numbers.push_back(
          std::ranges::find(G.Parts, Each.Of, &DependenceGraph::Part::Of) -
          G.Parts.begin());
      H.push_back(Polynomial::of(Each.Loops[Place]->Counter));
    }
    return G.subgraph(Numbers).isParallel(H);
  }

  bool isTotal(const Touch &Use) const {
    return llvm::any_of(Main.Touches, [&](const Touch &Write) {
      return Write.IsWrite && Write.Array == Use.Array &&
             Write.Subscripts == Use.Subscripts;
    });
  }

  /// Whether S writes what panels are filled from, or reduces into a scalar.
  bool interferes(const Statement &S) const {
    return llvm::any_of(
               S.Touches,
               [&](const Touch &Write) {
                 return Write.IsWrite &&
                        llvm::any_of(Main.Touches, [&](const Touch &Use) {
                          return Use.Array == Write.Array && !isTotal(Use);
                        });
               }) ||
           llvm::any_of(T.N.Reductions, [&](const Reduction &Each) {
             return assignedIn(S.Body).contains(Each.Target);
           });
  }

  /// Adds S to Taken, if it runs once for each element and keeps to it.
  bool match(const Statement &S) {
    if (S.depth() != Own.size() || interferes(S))
      return false;
    Taken.push_back({&S, {}});
    std::vector<const AffineLoop *> &Loops = Taken.back().Loops;
    for (const size_t Place : llvm::seq(Own.size()))
      if (llvm::none_of(S.Loops, [&](const AffineLoop *L) {
            if (llvm::is_contained(Loops, L))
              return false;
            Loops.push_back(L);
            if (agree(Taken, Place))
              return true;
            Loops.pop_back();
            return false;
          }))
        return false;
    const Polyhedra Instances =
        Steps & S.Domain.renamed(S.counters(), [&](Symbol Counter) {
          return Own[std::ranges::find(Loops, Counter, &AffineLoop::Counter) -
                     Loops.begin()]
              ->Counter;
        });
    return (Instances - Main.Domain).isEmpty() &&
           (Main.Domain - Instances).isEmpty();
  }

  /// Whether only the statements that are taken reach Array, each element in
  /// its own cell.
  bool isOwn(Symbol Array) const {
    return llvm::all_of(T.N.Statements, [&](const Statement &S) {
      return llvm::all_of(S.Touches, [&](const Touch &Each) {
        return Each.Array != Array ||
               (Each.Subscripts.size() == Own.size() &&
                std::ranges::count(Taken, &S, &Matched::Of) != 0);
      });
    });
  }

  /// If all that follows the sum is `c[i][j] = sum`, sums in c itself.
  bool storeDirectly(const Expansion &Cells) {
    Ends &Around = Shape.Around;
    if (Around.After.size() != 1 || Around.After[0].Kind != Stmt::Store)
      return false;
    const Stmt Copy = Around.After[0];
    const Expr &Sum = Copy.value();
    const Expr Next =
        strideOf(Copy.address(), Main.Loops[Shape.Lane]->Counter, T);
    if (Sum->Kind != Op::Load || Copy.Source->IsUntyped ||
        !isRead(rootOf(Sum->Operands[0]), Cells.Address) || !Next ||
        !isInteger(Next, Sum->Ty.Bytes))
      return false;
    const Symbol Array = Taken.back().Of->touchOf(Copy.Source.get())->Array;
    const bool IsUsedEarlier =
        llvm::any_of(llvm::drop_end(Taken), [&](const Matched &Each) {
          return touches(*Each.Of, Array);
        });
    const bool StartsThere =
        Around.Before.size() == 1 && Around.Before[0].Kind == Stmt::Store &&
        !touches(Main, Array) &&
        same(Around.Before[0].address(), Sum->Operands[0]) &&
        same(Around.Before[0].value(), load(Sum->Ty, Copy.address(), nullptr));
    if (IsUsedEarlier && !StartsThere)
      return false;
    Around.After.clear();
    if (StartsThere)
      Around.Before.clear();
    rewriteTotals(Shape, [&](const Expr &E) {
      return same(E, Sum->Operands[0]) ? Copy.address() : nullptr;
    });
    return true;
  }

  /// Totals that start from constants need not pass through memory.
  void findStarts() {
    Block &Before = Shape.Around.Before;
    std::vector<Formula::Total> &Totals = Shape.Form.Totals;
    VarSet Counters;
    for (const AffineLoop *L : Own)
      Counters.insert(L->Name);
    const auto Starts = [&](const Stmt &S, const Formula::Total &Total) {
      return S.Kind == Stmt::Store && same(S.address(), Total.Address) &&
             S.value()->Ty == Total.Name->Ty && !S.value()->HasLoad &&
             !readsAny(S.value(), Counters);
    };
    if (Shape.Form.DoubtsNaN || !std::ranges::equal(Before, Totals, Starts))
      return;
    for (const auto &[S, Total] : llvm::zip_equal(Before, Totals))
      Total.Start = S.value();
    Before.clear();
    Shape.Improves.reset();
  }

  const Statement &Main;
  Product &Shape;
  const DependenceGraph &G;
  Tiler &T;
  /// Main's loops that are not summed over.
  std::vector<const AffineLoop *> Own;
  Polyhedra Steps;
  std::vector<Matched> Taken;
};

} // namespace

void absorbEnds(std::vector<Tiling> &Tilings, const DependenceGraph &G,
                Tiler &T) {
  if (!T.allows(Transformation::RegisterTiling) ||
      !T.allows(Transformation::Fusion))
    return;
  for (std::ptrdiff_t At = 0; At < std::ssize(Tilings); ++At) {
    Tiling &Plan = Tilings[At];
    if (!Plan.isPlainProduct())
      continue;
    Product &Shape = Plan.Hints.Products.begin()->second;
    Absorber Taker(Plan.heaviest(), Shape, G, T);
    if (!Taker.hasEvenSteps())
      continue;
    std::ptrdiff_t First = At;
    std::ptrdiff_t End = At + 1;
    while (First > 0 && Taker.take(Tilings[First - 1], /*ComesFirst=*/true))
      --First;
    while (End < std::ssize(Tilings) &&
           Taker.take(Tilings[End], /*ComesFirst=*/false))
      ++End;
    Taker.finish();
    if (!Shape.Around.Cells.empty()) {
      // This bounds the memory for the cells.
      Shape.Height /= 2;
      std::ranges::find(Plan.Axes, Plan.heaviest().Loops[Shape.Row],
                        &Axis::Loop)
          ->Most = Shape.Height;
    }
    Tilings.erase(Tilings.begin() + At + 1, Tilings.begin() + End);
    Tilings.erase(Tilings.begin() + First, Tilings.begin() + At);
    At = First;
  }
}

Expr isAtEnd(const Product &Shape, const Statement &S, const Polynomial &Step,
             Wide Way, const Tiler &T) {
  Expr Holds = boolean(true);
  for (const size_t Depth : Shape.Sums) {
    const Symbol Counter = S.Loops[Depth]->Counter;
    Facts GoesOn;
    for (const Polynomial &Bound : Shape.Around.Steps)
      if (Bound.factorOf({Counter}) * Way < 0)
        GoesOn.push_back(Bound.replace(
            Counter, (Depth == Shape.Sum ? Step : S.counter(Depth)) + Way));
    Holds = binary(Op::And, Holds, unary(Op::Not, T.holds(GoesOn)));
  }
  return Holds;
}

void placeCells(Product &Shape, const Polynomial &Row, const Polynomial &Lane,
                Tiler &T) {
  for (const Expansion &Each : Shape.Around.Cells) {
    const int Bytes = Each.Scalar->Ty.Bytes;
    const Expr Cell =
        advance(read(T.addScratch(Each.Scalar->Name + "_cells",
                                  Shape.Height * Shape.Breadth * Bytes)),
                T.valueOf((Row * Shape.Breadth) + Lane), Bytes);
    rewriteTotals(Shape, [&](const Expr &E) {
      return E->Kind == Op::Advance && isRead(E->Operands[0], Each.Address)
                 ? Cell
                 : nullptr;
    });
  }
}

} // namespace acccc
