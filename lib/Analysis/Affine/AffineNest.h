#ifndef ACCCC_ANALYSIS_AFFINE_AFFINENEST_H
#define ACCCC_ANALYSIS_AFFINE_AFFINENEST_H

#include "Analysis/Affine/Polyhedra.h"
#include "Analysis/LoopFacts.h"

#include <deque>

namespace acccc {

/// A loop as short as the taps of a filter stays inside its statement.
constexpr std::int64_t MostUnrolledTrips = 7;

/// A loop with linear bounds, whose iterations a schedule may move.
struct AffineLoop {
  const Stmt *Written;
  /// Rises by one with each iteration.
  Symbol Counter;
  /// Holds the counter; of IndexType.
  Var Name;
  /// The least and the greatest value, in the symbols of the description.
  Polynomial Low;
  Polynomial High;
};

/// How far an access moves in one iteration of a loop.
enum class Move : std::uint8_t { Still, Next, Near, Far };

/// A load or store of a statement.
struct Touch {
  const Reference *Source;
  Symbol Array;
  bool IsWrite;
  Type Ty;
  /// For each of the statement's loops.
  std::vector<Move> Moves;
  /// Null for an expanded scalar.
  const Access *Of = nullptr;
  /// These two are only for an array that the nest writes. Cells ties the
  /// statement's counters to the symbols that elementSymbols() gives.
  std::vector<Polynomial> Subscripts;
  Polyhedra Cells;
  /// The subscripts count elements, and mention only the statement's counters
  /// and the nest's parameters.
  bool IsLinear = false;
};

/// Code that moves as one. It runs for each point of Domain.
struct Statement {
  std::vector<const AffineLoop *> Loops;
  /// It reads the loops' names. The variables that it assigns are its own, or
  /// else reductions.
  Block Body;
  Polyhedra Domain;
  std::vector<Touch> Touches;

  size_t depth() const { return Loops.size(); }
  std::pair<size_t, size_t> weight() const { return {depth(), Touches.size()}; }
  std::vector<Symbol> counters() const;
  Polynomial counter(size_t Depth) const {
    return Polynomial::of(Loops[Depth]->Counter);
  }
  const Touch *touchOf(const Reference *Source) const;
};

/// A scalar that has a cell for each iteration of some loops.
struct Expansion {
  Var Scalar;
  /// The innermost of those loops; null if there is none.
  const Stmt *Home;
  Var Address;
  /// At most TooLarge, for which no memory should be asked.
  Var Bytes;

  static constexpr Wide TooLarge = 1 << 30;
};

/// Loop nests as statements over polyhedra. Loads and then Guard come first;
/// unless that leaves to Fail, any order of the statements' instances that
/// keeps the dependences does what the nests do.
struct AffineNest {
  explicit AffineNest(std::uint64_t Operations) : Limit(Operations) {}

  Budget Limit;
  /// The nests with their loops counted, inside a loop that runs once.
  Block Code;
  Nest N;
  std::deque<AffineLoop> Loops;
  /// In the order of the text.
  std::vector<Statement> Statements;
  std::vector<Reduction> Reductions;
  std::vector<Expansion> Expansions;
  /// The variable that holds each symbol of the polyhedra.
  std::map<Symbol, Var> Names;

  Block Loads;
  Block Guard;
  unsigned Fail = 0;
  std::vector<std::string> Checks;
  VarSet Restricted;
  /// For each table of pointers, the array that its rows make up. The guard
  /// finds them apart.
  std::map<Symbol, Symbol> Tables;

  Symbol arrayOf(const Access &A) const;
  /// A symbol that a new variable of IndexType holds.
  Symbol addSymbol(const std::string &Name, VariablePool &Variables);
  /// The first of the statements that have the most loops and accesses.
  const Statement &heaviest() const;
};

/// In a pair of instances, these name the counters of the later.
Symbol later(Symbol Counter);
Polynomial later(Polynomial P, const Statement &S);
Polyhedra later(const Polyhedra &Instances, const Statement &S);
/// Names the subscripts of an element.
std::vector<Symbol> elementSymbols(size_t Dimensions);

/// The result is of no use if its budget is spent.
/// Gives null if Nests have no such form, or if IsPromising says no. That sees
/// the statements before they have subscripts and a guard. A caller that keeps
/// the expanded scalars in variables needs no cells, and no limit on their
/// size.
std::unique_ptr<AffineNest>
describeAffine(const Block &Nests, const Surroundings &Around,
               const AnalysisSetting &Setting,
               llvm::function_ref<bool(const AffineNest &)> IsPromising,
               bool NeedsCells = true);

} // namespace acccc

#endif
