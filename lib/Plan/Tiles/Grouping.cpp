#include "Plan/Tiles/Grouping.h"

#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/Sequence.h"

namespace acccc {
namespace {

using Part = DependenceGraph::Part;

bool haveSameInstances(const Part &A, const Part &B) {
  if (A.Of->depth() != B.Of->depth() || openDepths(A) != openDepths(B))
    return false;
  const std::vector<Symbol> Own = B.Of->counters();
  const Polyhedra Renamed = B.Instances.renamed(Own, [&](Symbol Counter) {
    return A.Of->Loops[llvm::find(Own, Counter) - Own.begin()]->Counter;
  });
  return (A.Instances - Renamed).isEmpty() && (Renamed - A.Instances).isEmpty();
}

} // namespace

std::vector<size_t> openDepths(const Part &Of) {
  std::vector<size_t> Open;
  for (const size_t Depth : llvm::seq(Of.Of->depth()))
    if (!Of.Values.contains(Of.Of->Loops[Depth]->Counter))
      Open.push_back(Depth);
  return Open;
}

bool areAlike(const DependenceGraph &G) {
  return llvm::all_of(llvm::drop_begin(G.Parts), [&](const Part &Each) {
    return haveSameInstances(G.Parts[0], Each);
  });
}

size_t laneLoopOf(const Statement &S) {
  const auto CostOf = [&](size_t Depth) {
    constexpr unsigned OfFar = 8;
    constexpr unsigned OfNear = 2;
    constexpr unsigned OfSum = 4;
    unsigned Cost = 0;
    for (const Touch &Each : S.Touches)
      Cost += Each.Moves[Depth] == Move::Far                     ? OfFar
              : Each.Moves[Depth] == Move::Near                  ? OfNear
              : Each.Moves[Depth] == Move::Still && Each.IsWrite ? OfSum
                                                                 : 0;
    return Cost;
  };
  size_t Best = S.depth() - 1;
  for (const size_t Depth : llvm::reverse(llvm::seq(S.depth())))
    if (CostOf(Depth) < CostOf(Best))
      Best = Depth;
  return Best;
}

std::vector<std::vector<size_t>> groupsOf(const DependenceGraph &G,
                                          const Tiler &T) {
  const auto CanJoin = [&](const DependenceGraph &Both) {
    const Statement &First = *Both.Parts.front().Of;
    const Statement &Last = *Both.Parts.back().Of;
    if (&First == &Last ||
        (First.Loops != Last.Loops && !T.allows(Transformation::Fusion)) ||
        !areAlike(Both))
      return false;
    return llvm::all_of(llvm::seq(First.depth()),
                        [&](size_t Depth) {
                          return Both.isParallel(Both.counters(Depth));
                        }) &&
           (First.depth() == 0 || laneLoopOf(First) == laneLoopOf(Last));
  };
  std::vector<std::vector<size_t>> Groups;
  for (std::vector<size_t> &Component : G.components()) {
    if (!Groups.empty() && Component.size() == 1) {
      Groups.back().push_back(Component[0]);
      if (CanJoin(G.subgraph(Groups.back())))
        continue;
      Groups.back().pop_back();
    }
    Groups.push_back(std::move(Component));
  }
  return Groups;
}

} // namespace acccc
