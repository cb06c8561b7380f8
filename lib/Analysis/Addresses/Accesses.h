#ifndef ACCCC_ANALYSIS_ADDRESSES_ACCESSES_H
#define ACCCC_ANALYSIS_ADDRESSES_ACCESSES_H

#include "Analysis/Addresses/Values.h"
#include "Analysis/Known.h"
#include "Analysis/Variables/Cells.h"

namespace acccc {

/// A loop of a nest. Its Counter rises by one with each iteration.
struct Level {
  const Stmt *Loop;
  Symbol Counter;
  /// The loops that its number of iterations changes with.
  LoopMask TripsVary = 0;
  /// Counter is the loop's own, rather than the number of iterations so far.
  bool IsDirect = false;
};

/// A place in a nest.
struct Point {
  std::vector<Level> Loops;
  /// What the loops' bounds say, and what the conditions on the way say.
  Facts Bounds;
  Situation When;

  Facts given() const { return Bounds + When.Holds; }
};

/// A load or store of a nest: Ty's bytes, Offset bytes from Base.
struct Access {
  std::shared_ptr<const Reference> Source;
  bool IsWrite = false;
  Type Ty;
  Symbol Base = 0;
  Polynomial Offset;
  /// Its needs include those of Offset.
  Point At;
  /// Whatever wraps, Offset is right modulo the size of the address space.
  bool IsCongruent = true;

  const Stmt *Site = nullptr;
  Expr Address;
  /// Its rank in the text, and that of its statement in the root's body.
  size_t Order = 0;
  size_t Statement = 0;
  /// It stands for all accesses to a promoted cell, and is in no loop.
  const Cell *Promoted = nullptr;
  /// It reads a loop's bound, which is evaluated only once.
  const Stmt *BoundOf = nullptr;
  /// It is made before the root starts, in place of one of its first iteration.
  bool IsAhead = false;

  /// No store of the nest may touch it, even in the same iteration.
  bool isFrozen() const { return Promoted || BoundOf; }
  bool isAtomic() const { return Source && Source->IsAtomic; }
};

/// An Assume of a nest.
struct Assumption {
  const LoopSource *Loop;
  Point At;
  Situation Claim;
};

/// A For loop and what is inside it, in terms of symbols. It points into the
/// statements that it is made from.
struct Nest {
  SymbolTable Symbols;
  Level Root{};
  /// What holds on entry, if the root runs at all.
  Facts Context;
  std::vector<Access> Accesses;
  std::vector<Assumption> Assumptions;
  /// The inner loops, each with the conditions on the way to it.
  std::vector<Point> Inner;
  /// The variables through which the root's body reaches each base.
  std::map<Symbol, VarSet> Carriers;
  /// For a base that is loaded: the base and offset that it is loaded from.
  std::map<Symbol, std::pair<Symbol, Polynomial>> Rows;
  /// Bases that are stored, compared or otherwise looked at.
  std::set<Symbol> Escaped;

  /// The variable that a base is the value of, if any.
  Var variableOf(Symbol Base) const;
  bool varies(Symbol S) const { return Symbols[S].Varies != 0; }
};

/// Code holds one For, the root, among assignments and assumptions.
Nest describeNest(const Block &Code, const std::vector<Cell> &Cells,
                  const Known &OnEntry);

/// Gives the variable that has, on entry, the value that a load of the nest
/// will find; or null.
using Foresight = llvm::function_ref<Var(const Access &Load, Nest &)>;
/// Describes any statements. The nest has no root, and so no Context.
Nest describeCode(const Block &Code, Foresight Foresee);

/// Whether A is made in every iteration of a box, if at all. It then reaches
/// both ends of its range.
bool fillsBox(const Access &A, const SymbolTable &Symbols);
/// What does not vary and is at least zero if A is made. If A fills a box, the
/// converse holds too.
std::set<Polynomial> conditionsOf(const Access &A, SymbolTable &Symbols);

/// Whether the language lets the two reach the same memory.
bool typesMayAlias(Type A, const Reference *OfA, Type B, const Reference *OfB);
inline bool typesMayAlias(const Access &A, const Access &B) {
  return typesMayAlias(A.Ty, A.Source.get(), B.Ty, B.Source.get());
}

} // namespace acccc

#endif
