#ifndef ACCCC_PLAN_COMPARE_ROUNDING_H
#define ACCCC_PLAN_COMPARE_ROUNDING_H

#include "Model/Fragment.h"

#include "llvm/ADT/ArrayRef.h"

namespace acccc::compare {

/// A value of the sequential run.
struct Bounded {
  Expr Value;
  /// A double: how far the plan's value may be from it. Null for not at all.
  Expr Bound = nullptr;
  /// Names the running total that it is, if it may be one.
  std::string Total = {};
};

/// A running error analysis. A plan may round in its own way only where it adds
/// to or multiplies a running total, and in the maths library. Bounds arise
/// there, and all other operations carry them on.
class Rounding {
public:
  Rounding(Fragment &F, bool RoundsFreely);

  /// If not, all results are exact, and no value has a bound.
  bool isNeeded() const { return IsNeeded; }
  Bounded ofVariable(Var V);
  /// Null if V never has a bound.
  Var boundOf(Var V);
  /// Store is the statement that the load is in, or null.
  std::string totalOf(const Expr &Load, const Stmt *Store) const;

  /// Carries out the operation of E, which evaluates all its operands.
  Bounded apply(const Expr &E, llvm::ArrayRef<Bounded> Operands,
                const SourceSpan &Where, Block &Code);
  /// Gives a variable's or a constant's value in place of E.
  Expr hold(const Expr &E, Block &Code);

private:
  Expr boundOfSum(llvm::ArrayRef<Bounded> Terms, const Expr &Result,
                  const Expr &Carried, Block &Code);
  Expr boundOfCall(const Expr &E, llvm::ArrayRef<Bounded> Operands,
                   const Expr &Result, Block &Code);
  Expr mayTurn(const Expr &E, llvm::ArrayRef<Bounded> Operands) const;

  VariablePool &Variables;
  const bool RoundsFreely;
  bool IsNeeded = false;
  VarSet Assigned;
  /// Those that one iteration hands to the next.
  VarSet Totals;
  std::set<std::string> StoredTexts;
  std::map<Var, Var, VarOrder> Bounds;
  /// For each total: its last size, and the sum of the sizes of its terms.
  std::map<std::string, std::pair<Var, Var>> Sums;
};

/// Zero for a null bound.
Expr orZero(const Expr &Bound);

} // namespace acccc::compare

#endif
