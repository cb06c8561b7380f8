#ifndef ACCCC_ANALYSIS_DEPENDENCES_INTEGERSETS_H
#define ACCCC_ANALYSIS_DEPENDENCES_INTEGERSETS_H

#include "Analysis/Addresses/Accesses.h"

struct isl_ctx;
struct isl_mat;
struct isl_set;

namespace acccc {

/// Takes Matrix, and gives it back with one entry changed.
isl_mat *setEntry(isl_mat *Matrix, int Row, int Column, Wide Number);

/// Owns an isl set. Once the budget is spent, every operation gives a null set,
/// of which nothing is true.
class IntegerSet {
public:
  explicit IntegerSet(isl_set *Set = nullptr) : Set(Set) {}
  IntegerSet(const IntegerSet &Other);
  IntegerSet &operator=(IntegerSet Other);
  ~IntegerSet();

  bool isNull() const { return Set == nullptr; }
  bool isEmpty() const;
  bool isWithin(const IntegerSet &Other) const;
  IntegerSet operator&(const IntegerSet &Other) const;
  IntegerSet operator-(const IntegerSet &Other) const;
  /// The values of the parameters for which the set is not empty.
  IntegerSet parameters() const;
  /// A superset that plain inequalities describe.
  IntegerSet relaxed() const;

private:
  friend class Problem;
  friend class Polyhedra;
  /// Shows the equalities and inequalities of each piece, which has no strides.
  /// Columns name the parameters, and then the constant. False if it cannot.
  bool forEachPiece(
      const std::vector<Monomial> &Columns,
      llvm::function_ref<void(const Facts &, const Facts &)> Visit) const;
  isl_set *copy() const;
  isl_set *Set;
};

/// An isl context with a limit on its operations.
class Budget {
public:
  explicit Budget(std::uint64_t Operations) : Operations(Operations) {}
  Budget(const Budget &) = delete;
  Budget &operator=(const Budget &) = delete;
  ~Budget();

  isl_ctx *context();
  bool isSpent() const;

private:
  std::uint64_t Operations;
  isl_ctx *Context = nullptr;
};

/// Linear constraints on instances of a nest's accesses. Each instance has its
/// own copy of the symbols that vary; the others are parameters. All formulas
/// are made before the first set.
class Problem {
public:
  /// A product of symbols in one instance. Parameters have instance -1.
  using Column = std::pair<int, Monomial>;
  /// A sum that is at least zero.
  using Row = std::map<Column, Wide>;
  struct Formula {
    /// Each clause holds if all the rows of one alternative do.
    std::vector<std::vector<std::vector<Row>>> Clauses;
    /// Nothing was left out.
    bool IsExact = true;

    void add(Row R) { Clauses.push_back({{std::move(R)}}); }
    void add(const Formula &More);
  };

  /// With InOneIteration, instances share what varies with the root alone.
  Problem(const Nest &N, Budget &Limit, bool InOneIteration = false)
      : N(N), Limit(Limit), InOneIteration(InOneIteration) {}

  /// A in instance OfA, plus B in instance OfB.
  Row row(const Polynomial &A, int OfA, const Polynomial &B = {}, int OfB = 0);
  /// Instance is at that place, with what defines the symbols of Also.
  Formula domain(const Point &At, int Instance, const Facts &Also = {});

  /// Those of the formulas so far.
  const std::set<Column> &columns() const { return Columns; }
  Column columnOf(const Monomial &Product, int Instance) const;

  IntegerSet solve(const Formula &F);
  /// The points that some value of Instance's columns puts into S.
  IntegerSet forSome(const IntegerSet &S, int Instance) const;
  /// Conditions that all hold just if the parameters are not in Bad, given that
  /// they are in Context. Gives nothing if they would be many.
  std::optional<std::vector<Condition>> avoid(const IntegerSet &Bad,
                                              const IntegerSet &Context) const;

private:
  void define(Symbol S, int Instance, std::set<Symbol> &Seen, Formula &Out);
  std::vector<Row> rows(const Facts &All, int Instance, std::set<Symbol> &Seen,
                        Formula &Out);
  IntegerSet polyhedron(const std::vector<Row> &Rows);

  const Nest &N;
  Budget &Limit;
  bool InOneIteration;
  std::set<Column> Columns;
};

} // namespace acccc

#endif
