#ifndef ACCCC_ANALYSIS_AFFINE_POLYHEDRA_H
#define ACCCC_ANALYSIS_AFFINE_POLYHEDRA_H

#include "Analysis/Dependences/IntegerSets.h"

#include "llvm/ADT/ArrayRef.h"

namespace acccc {

/// The values of some symbols that satisfy linear constraints. Symbols that it
/// does not mention are free. Once isl's budget is spent, nothing is true of
/// it.
class Polyhedra {
public:
  Polyhedra() = default;
  Polyhedra(Budget &Limit, const Facts &All);

  Polyhedra where(const Facts &All) const;
  Polyhedra operator&(const Polyhedra &Other) const;
  Polyhedra operator|(const Polyhedra &Other) const;
  Polyhedra operator-(const Polyhedra &Other) const;
  /// What holds of the other symbols, for some value of these.
  Polyhedra without(llvm::ArrayRef<Symbol> Symbols) const;
  Polyhedra renamed(llvm::ArrayRef<Symbol> Symbols,
                    llvm::function_ref<Symbol(Symbol)> NewName) const;
  /// The same values, in fewer pieces.
  Polyhedra merged() const;
  /// Fewer constraints that say the same wherever Context holds.
  Polyhedra given(const Polyhedra &Context) const;

  bool isEmpty() const { return Set.isEmpty(); }
  /// Whether P is at least zero throughout.
  bool implies(const Polynomial &P) const { return where({-P - 1}).isEmpty(); }
  bool impliesZero(const Polynomial &P) const {
    return implies(P) && implies(-P);
  }
  /// Nothing if P has no least value here.
  std::optional<Wide> least(const Polynomial &P) const;
  /// Convex pieces that cover it. They leave out what only strides can say.
  Condition pieces() const;
  /// Whether there is at most one piece, and it leaves out nothing.
  bool isConvex() const;
  /// Whether it is one such piece, with no constraint on two of Symbols.
  bool isBox(llvm::ArrayRef<Symbol> Symbols) const;

  /// A new isl set with Symbols as its dimensions, and the rest as parameters.
  isl_set *asTuples(llvm::ArrayRef<Symbol> Symbols) const;
  /// The symbol that a parameter of such a set stands for.
  static Symbol symbolNamed(const char *Name);
  /// The converse. isl takes no name that looks like a number.
  static std::string nameOf(Symbol S) { return "s" + std::to_string(S); }

private:
  explicit Polyhedra(isl_set *Set) : Set(Set) {}

  IntegerSet Set;
};

inline Facts equal(const Polynomial &A, const Polynomial &B) {
  return {A - B, B - A};
}

} // namespace acccc

#endif
