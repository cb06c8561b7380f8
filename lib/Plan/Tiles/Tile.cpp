#include "Plan/Tiles/Tile.h"

#include "llvm/ADT/STLExtras.h"

namespace acccc {
namespace {

using Edge = DependenceGraph::Edge;

/// Whether E keeps a statement from running whole, before the next one.
bool isTangled(const Edge &E) {
  return E.From > E.To || (E.From == E.To && !E.IsUpdate);
}

/// A condition that holds in each tile that has both ends of such an edge.
Expr mayBeTangled(const DependenceGraph &G, Tiler &T) {
  Polyhedra Tangled(T.N.Limit, {-1});
  for (const Edge &E : G.Edges) {
    if (!isTangled(E))
      continue;
    const Statement &To = *G.Parts[E.To].Of;
    std::vector<Symbol> Counters = G.Parts[E.From].Of->counters();
    for (const Symbol Counter : To.counters())
      Counters.push_back(later(Counter));
    Tangled = Tangled | (E.Pairs & G.Parts[E.From].Instances &
                         later(G.Parts[E.To].Instances, To))
                            .without(Counters);
  }
  Expr Any = boolean(false);
  for (const Facts &Piece : Tangled.merged().pieces())
    Any = binary(Op::Or, Any, T.holds(Piece));
  return Any;
}

} // namespace

DependenceGraph within(DependenceGraph G, const Axis &A) {
  for (const auto &[Number, Part] : llvm::enumerate(G.Parts)) {
    const auto [Below, Above] =
        A.Reach.empty() ? std::pair<Wide, Wide>() : A.Reach[Number];
    Part.Instances =
        Part.Instances.where({A.H[Number] - Polynomial::of(A.Low) + Below,
                              Polynomial::of(A.High) + Above - A.H[Number]});
  }
  return G;
}

Block planTile(const DependenceGraph &G, const Tiling &Plan,
               const Polyhedra &Context, Tiler &T) {
  if (Plan.Hints.Products.empty() || llvm::none_of(G.Edges, isTangled))
    return scan(G, Plan.Hints, Context, T);
  // Most tiles of a factorisation are plain products.
  DependenceGraph Plain = G;
  std::erase_if(Plain.Edges, isTangled);
  Block Slow = scan(G, Plan.Hints, Context, T);
  return only(ifThen(mayBeTangled(G, T), std::move(Slow),
                     scan(Plain, Plan.Hints, Context, T)));
}

} // namespace acccc
