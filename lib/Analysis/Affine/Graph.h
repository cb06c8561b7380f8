#ifndef ACCCC_ANALYSIS_AFFINE_GRAPH_H
#define ACCCC_ANALYSIS_AFFINE_GRAPH_H

#include "Analysis/Affine/AffineNest.h"

namespace acccc {

/// A linear function of the counters, for each part of a graph.
using Hyperplane = std::vector<Polynomial>;

/// Instances of statements, and the order that they have to keep.
struct DependenceGraph {
  struct Part {
    const Statement *Of;
    Polyhedra Instances;
    /// The counters that the loops of a schedule have fixed so far.
    std::map<Symbol, Polynomial> Values;
  };
  struct Edge {
    size_t From;
    size_t To;
    /// Instances that reach one element, which at least one of them writes.
    /// The counters of the second have their later() names.
    Polyhedra Pairs;
    Symbol Array;
    /// Both accesses are the one that a single statement updates.
    bool IsUpdate;
  };
  /// In the order of the text.
  std::vector<Part> Parts;
  std::vector<Edge> Edges;

  /// How much H grows from the first of E's instances to the second.
  Polynomial distance(const Edge &E, const Hyperplane &H) const;
  /// Whether no dependence runs against H.
  bool follows(const Hyperplane &H) const;
  /// Whether none crosses it at all.
  bool isParallel(const Hyperplane &H) const;
  /// Whether each only keeps the updates of one element in order.
  bool onlyUpdates() const;
  /// The dependences that are left between instances with one value of H.
  DependenceGraph along(const Hyperplane &H) const;
  /// Each part's counter at Depth. They all have one.
  Hyperplane counters(size_t Depth) const;
  /// The parts' numbers, in groups that can run one after the other, and as
  /// many of them as possible.
  std::vector<std::vector<size_t>> components() const;
  DependenceGraph subgraph(llvm::ArrayRef<size_t> Numbers) const;
  /// The first of the parts that have the most loops and accesses.
  size_t heaviest() const;
};

/// Every two accesses of one element count, so none has to be unconditional.
DependenceGraph findGraph(const AffineNest &Nests);

/// G has one part. If the loop at Depth would be parallel but for one
/// iteration, gives G in three parts: before, at and after that.
std::optional<DependenceGraph> splitAtPivot(const DependenceGraph &G,
                                            size_t Depth);

} // namespace acccc

#endif
