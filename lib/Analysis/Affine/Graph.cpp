#include "Analysis/Affine/Graph.h"

#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/Sequence.h"

#include <numeric>

namespace acccc {
namespace {

/// The pairs among Both in which the program runs From's instance first.
Polyhedra inOrder(Polyhedra Both, const Statement &From, const Statement &To) {
  Polyhedra Ordered = Both.where({-1});
  for (size_t At = 0; At < std::min(From.depth(), To.depth()) &&
                      From.Loops[At] == To.Loops[At];
       ++At) {
    const Polynomial Gap = later(To.counter(At), To) - From.counter(At);
    Ordered = Ordered | Both.where({Gap - 1});
    Both = Both.where(equal(Gap, 0));
    if (Both.isEmpty())
      return Ordered;
  }
  return &From < &To ? Ordered | Both : Ordered;
}

/// The touches of written arrays, without those that another one covers.
std::vector<const Touch *> distinctTouches(const Statement &S,
                                           const std::set<Symbol> &Written) {
  std::vector<const Touch *> Distinct;
  for (const bool IsWrite : {true, false})
    for (const Touch &T : S.Touches)
      if (T.IsWrite == IsWrite && Written.contains(T.Array) &&
          llvm::none_of(Distinct, [&](const Touch *Other) {
            return Other->Array == T.Array && Other->IsLinear && T.IsLinear &&
                   Other->Subscripts == T.Subscripts &&
                   (T.Cells - Other->Cells).isEmpty();
          }))
        Distinct.push_back(&T);
  return Distinct;
}

} // namespace

Polynomial DependenceGraph::distance(const Edge &E, const Hyperplane &H) const {
  return later(H[E.To], *Parts[E.To].Of) - H[E.From];
}

bool DependenceGraph::follows(const Hyperplane &H) const {
  return llvm::all_of(
      Edges, [&](const Edge &E) { return E.Pairs.implies(distance(E, H)); });
}

bool DependenceGraph::isParallel(const Hyperplane &H) const {
  return llvm::all_of(Edges, [&](const Edge &E) {
    return E.Pairs.impliesZero(distance(E, H));
  });
}

bool DependenceGraph::onlyUpdates() const {
  return llvm::all_of(Edges, [](const Edge &E) { return E.IsUpdate; });
}

DependenceGraph DependenceGraph::along(const Hyperplane &H) const {
  DependenceGraph Left{.Parts = Parts};
  for (Edge E : Edges) {
    E.Pairs = E.Pairs.where(equal(distance(E, H), 0));
    if (!E.Pairs.isEmpty())
      Left.Edges.push_back(std::move(E));
  }
  return Left;
}

Hyperplane DependenceGraph::counters(size_t Depth) const {
  Hyperplane H;
  for (const Part &Each : Parts)
    H.push_back(Each.Of->counter(Depth));
  return H;
}

std::vector<std::vector<size_t>> DependenceGraph::components() const {
  const size_t Count = Parts.size();
  std::vector Reaches(Count, std::vector<bool>(Count));
  for (const Edge &E : Edges)
    Reaches[E.From][E.To] = true;
  for (size_t Via = 0; Via < Count; ++Via) {
    Reaches[Via][Via] = true;
    for (std::vector<bool> &Row : Reaches)
      for (size_t To = 0; To < Count && Row[Via]; ++To)
        Row[To] = Row[To] || Reaches[Via][To];
  }
  std::vector<size_t> Waiting(Count);
  std::iota(Waiting.begin(), Waiting.end(), 0);
  std::vector<std::vector<size_t>> Groups;
  while (!Waiting.empty()) {
    const size_t Next = *llvm::find_if(Waiting, [&](size_t Each) {
      return llvm::all_of(Waiting, [&](size_t Other) {
        return !Reaches[Other][Each] || Reaches[Each][Other];
      });
    });
    const auto IsInCycle = [&](size_t Other) { return Reaches[Other][Next]; };
    llvm::copy_if(Waiting, std::back_inserter(Groups.emplace_back()),
                  IsInCycle);
    std::erase_if(Waiting, IsInCycle);
  }
  return Groups;
}

DependenceGraph
DependenceGraph::subgraph(llvm::ArrayRef<size_t> Numbers) const {
  DependenceGraph Sub;
  for (const size_t Number : Numbers)
    Sub.Parts.push_back(Parts[Number]);
  for (Edge E : Edges) {
    E.From = llvm::find(Numbers, E.From) - Numbers.begin();
    E.To = llvm::find(Numbers, E.To) - Numbers.begin();
    if (E.From < Numbers.size() && E.To < Numbers.size())
      Sub.Edges.push_back(std::move(E));
  }
  return Sub;
}

size_t DependenceGraph::heaviest() const {
  return std::ranges::max_element(
             Parts, {}, [](const Part &Each) { return Each.Of->weight(); }) -
         Parts.begin();
}

DependenceGraph findGraph(const AffineNest &Nests) {
  std::set<Symbol> Written;
  for (const Statement &S : Nests.Statements)
    for (const Touch &T : S.Touches)
      if (T.IsWrite)
        Written.insert(T.Array);
  DependenceGraph G;
  std::vector<std::vector<const Touch *>> Touches;
  for (const Statement &S : Nests.Statements) {
    G.Parts.push_back({.Of = &S, .Instances = S.Domain});
    Touches.push_back(distinctTouches(S, Written));
  }
  for (const auto &[From, Earlier] : llvm::enumerate(Nests.Statements))
    for (const auto &[To, Later] : llvm::enumerate(Nests.Statements)) {
      const bool ShareLoop = Earlier.depth() != 0 && Later.depth() != 0 &&
                             Earlier.Loops[0] == Later.Loops[0];
      if (From >= To && !ShareLoop)
        continue;
      std::map<std::pair<Symbol, bool>, Polyhedra> Conflicts;
      for (const Touch *A : Touches[From])
        for (const Touch *B : Touches[To]) {
          if (A->Array != B->Array || (!A->IsWrite && !B->IsWrite) ||
              Nests.Limit.isSpent())
            continue;
          const Polyhedra Pairs =
              inOrder((A->Cells & later(B->Cells, Later))
                          .without(elementSymbols(A->Subscripts.size())),
                      Earlier, Later);
          if (Pairs.isEmpty())
            continue;
          const auto [Found, IsNew] =
              Conflicts.try_emplace({A->Array, A == B && A->IsLinear}, Pairs);
          if (!IsNew)
            Found->second = Found->second | Pairs;
        }
      for (const auto &[Key, Pairs] : Conflicts)
        G.Edges.push_back({From, To, Pairs.merged(), Key.first, Key.second});
    }
  return G;
}

std::optional<DependenceGraph> splitAtPivot(const DependenceGraph &G,
                                            size_t Depth) {
  const auto &[S, Instances, Values] = G.Parts[0];
  const Polynomial Counter = S->counter(Depth);
  if (G.isParallel({Counter}))
    return std::nullopt;
  // A pivot is where a store that moves with the loop meets a fixed load.
  std::set<Polynomial> Sides;
  for (const Touch &Write : S->Touches)
    for (const Touch &Read : S->Touches)
      if (Write.IsWrite && Read.Array == Write.Array &&
          Read.Moves[Depth] == Move::Still)
        for (const auto &[W, R] : llvm::zip(Write.Subscripts, Read.Subscripts))
          if (const Polynomial Side = W - R;
              Side.factorOf({S->Loops[Depth]->Counter}) == 1 &&
              Write.IsLinear && Read.IsLinear &&
              llvm::none_of(S->counters(), [&](Symbol Each) {
                return (Side - Counter).mentions(Each);
              }))
            Sides.insert(Side);
  for (const Polynomial &Side : Sides) {
    const Condition Ranges{{-Side - 1}, equal(Side, 0), {Side - 1}};
    DependenceGraph Split;
    for (const Facts &Range : Ranges)
      Split.Parts.push_back({S, Instances.where(Range), Values});
    for (const DependenceGraph::Edge &E : G.Edges)
      for (size_t From = 0; From < Ranges.size(); ++From)
        for (size_t To = 0; To < Ranges.size(); ++To)
          if (const Polyhedra Pairs = E.Pairs.where(Ranges[From]) &
                                      later(Split.Parts[To].Instances, *S);
              !Pairs.isEmpty())
            Split.Edges.push_back({From, To, Pairs, E.Array, E.IsUpdate});
    if (Split.components().size() == Ranges.size() &&
        llvm::all_of(llvm::seq(Ranges.size()), [&](size_t Each) {
          return Split.subgraph(Each).isParallel({Counter});
        }))
      return Split;
  }
  return std::nullopt;
}

} // namespace acccc
