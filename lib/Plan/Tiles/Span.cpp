#include "Plan/Tiles/Span.h"

#include "llvm/ADT/STLExtras.h"

namespace acccc {
namespace {

Expr extreme(Op Kind, const Expr &X, const Expr &Y) {
  return X && Y ? binary(Kind, X, Y) : X ? X : Y;
}

/// The looser of two bounds; null stands for none.
Expr looser(Op Kind, const Expr &X, const Expr &Y) {
  return X && Y ? (same(X, Y) ? X : binary(Kind, X, Y)) : nullptr;
}

} // namespace

Span boundsOn(Symbol V, const Facts &All, const Tiler &T) {
  Span S;
  for (const Polynomial &Fact : All) {
    const Wide Factor = Fact.factorOf({V});
    const Polynomial Rest = Fact - Polynomial({V}, Factor);
    (Factor == 0 ? S.Guard : S.Bounds).push_back(Fact);
    if (Factor > 0)
      S.Low = extreme(Op::Max, S.Low,
                      divideDown(T.valueOf(Factor - 1 - Rest), index(Factor)));
    else if (Factor < 0)
      S.High =
          extreme(Op::Min, S.High, divideDown(T.valueOf(Rest), index(-Factor)));
  }
  return S;
}

Span spanOf(Symbol V, llvm::ArrayRef<Polyhedra> Sets, const Polyhedra &Context,
            Tiler &T) {
  std::vector<Facts> Own;
  std::vector<Polyhedra> Reached;
  for (const Polyhedra &Set : Sets) {
    const Condition Pieces = Set.given(Context).pieces();
    llvm::append_range(Own, Pieces);
    if (!Pieces.empty())
      Reached.push_back(Set & Context);
  }
  if (Own.empty())
    return {.Guard = {-1}, .Low = index(0), .High = index(-1)};

  Facts Common;
  for (const Facts &Each : Own)
    for (const Polynomial &Fact : Each)
      if (!llvm::is_contained(Common, Fact) &&
          (llvm::all_of(Own,
                        [&](const Facts &Other) {
                          return llvm::is_contained(Other, Fact);
                        }) ||
           llvm::all_of(Reached, [&](const Polyhedra &Set) {
             return Set.implies(Fact);
           })))
        Common.push_back(Fact);
  Span Whole = boundsOn(V, Common, T);

  Span Loosest;
  for (const auto &[At, Each] : llvm::enumerate(Own)) {
    std::erase_if(Each, [&](const Polynomial &Fact) {
      return llvm::is_contained(Common, Fact);
    });
    const Span S = boundsOn(V, Each, T);
    Loosest.Low = At == 0 ? S.Low : looser(Op::Min, Loosest.Low, S.Low);
    Loosest.High = At == 0 ? S.High : looser(Op::Max, Loosest.High, S.High);
  }
  Whole.Low = extreme(Op::Max, Whole.Low, Loosest.Low);
  Whole.High = extreme(Op::Min, Whole.High, Loosest.High);
  if (!Whole.Low || !Whole.High) {
    T.IsStuck = true;
    Whole.Low = Whole.High = index(0);
  }
  return Whole;
}

Span spanOf(Symbol V, const DependenceGraph &G, const Hyperplane &H,
            const Polyhedra &Context, Tiler &T) {
  std::vector<Polyhedra> Shadows;
  for (const auto &[Part, Form] : llvm::zip_equal(G.Parts, H))
    Shadows.push_back(Part.Instances.where(equal(Form, Polynomial::of(V)))
                          .without(Part.Of->counters()));
  return spanOf(V, Shadows, Context, T);
}

Stmt loopOver(Symbol V, const Expr &Low, const Expr &High, std::int64_t Step,
              Block Body, const Tiler &T) {
  return forLoop(T.N.Names.at(V), Low, plus(High, 1), Step, std::move(Body));
}

Facts throughout(Facts All, Symbol V, const Polynomial &Low,
                 const Polynomial &High) {
  for (Polynomial &Fact : All)
    Fact = Fact.replace(V, Fact.factorOf({V}) > 0 ? Low : High);
  return All;
}

} // namespace acccc
