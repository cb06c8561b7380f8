#ifndef ACCCC_PLAN_DEVICE_GROUPS_SPREAD_H
#define ACCCC_PLAN_DEVICE_GROUPS_SPREAD_H

#include "Analysis/Affine/Graph.h"

namespace acccc {

/// Loop nests laid on one grid. A point of the grid runs the instances of the
/// statements that have its coordinates, in the order of the program.
struct Spread {
  struct Member {
    const Statement *Of;
    /// Its loop along each dimension. Where it has none, it runs at all points.
    std::vector<const AffineLoop *> Along;
    /// Or only at the first, since it writes memory.
    bool IsPinned = false;
    /// The innermost of its loops that run in order at each point, if it has
    /// such, and the others.
    const AffineLoop *Inner = nullptr;
    std::vector<const AffineLoop *> Around;
    /// The number of its nest.
    size_t Stage = 0;
    /// It reads the dimensions' counters, and has its scalars in variables.
    Block Body;
    /// Whether it runs at a point.
    Expr Runs;

    bool isFull() const;
  };

  const AffineNest *Nests;
  /// A loop along each dimension, which lends it its counter. Memory is closest
  /// along the last.
  std::vector<const AffineLoop *> Dimensions;
  /// One for each statement.
  std::vector<Member> Members;

  bool hasInnerLoop() const;
  /// Whether each inner loop reads an array that moves along the first of these
  /// dimensions and not the second, and one that does the opposite.
  bool crosses(size_t First, size_t Second) const;
  /// These put the dimensions' counters in place of M's.
  Polynomial onGrid(Polynomial P, const Member &M) const;
  Polyhedra onGrid(const Polyhedra &Points, const Member &M) const;

  Expr valueOf(const Polynomial &P) const;
  Expr holds(const Condition &C) const;

  /// Whether both ends of E are at one point.
  bool isWithinPoint(const DependenceGraph &G,
                     const DependenceGraph::Edge &E) const;
  /// Gives the members their code, once Nests is complete.
  void writeBodies();
};

/// Takes the loops that the stores move with for the grid. Gives nothing if
/// they make no grid. It does not look at dependences.
std::optional<Spread> chooseSpread(const AffineNest &Nests);

/// How far T, of S, moves in an iteration of L.
Move moveAlong(const AffineLoop *L, const Touch &T, const Statement &S);
/// The elements that T reaches in any instance of S.
Polyhedra elementsOf(const Touch &T, const Statement &S);
/// Runs each member's body if it is due at the current point.
void appendMember(Block &Code, const Spread::Member &M);
/// Sets to zero the variables that Code seems to read before it assigns them,
/// since it does both under conditions.
Block withZeroes(Block Code, const VarSet &Except);

} // namespace acccc

#endif
