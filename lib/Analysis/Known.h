#ifndef ACCCC_ANALYSIS_KNOWN_H
#define ACCCC_ANALYSIS_KNOWN_H

#include "Model/Stmt.h"

namespace acccc {

/// What the statements before and around a place say of the discrete variables
/// there. It holds no load, and reads only what still has the same value.
struct Known {
  Substitution Values;
  std::vector<Expr> Conditions;
  /// That the counters of loops with longer steps skip values. Only remarks
  /// need that, and it would slow the solver down.
  std::vector<Expr> Steps;

  /// Moves to the place after S.
  void pass(const Stmt &S);
  /// At the start of S's Body, and of its Other.
  Known inBody(const Stmt &S) const;
  Known inOther(const Stmt &S) const;

private:
  void forget(const VarSet &Changed);
  void learn(const Expr &Condition, const VarSet &Changing = {});
};

/// Whether E depends on variables alone, and is quick to evaluate.
bool isPlain(const Expr &E);
/// Whether evaluating E where the program does not could stop the program.
bool mayTrap(const Expr &E);

} // namespace acccc

#endif
