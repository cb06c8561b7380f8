#ifndef ACCCC_ANALYSIS_VARIABLES_REDUCTIONS_H
#define ACCCC_ANALYSIS_VARIABLES_REDUCTIONS_H

#include "Model/Stmt.h"

#include "llvm/ADT/StringRef.h"

namespace acccc {

/// A variable that a loop only ever combines with other values, by an operator
/// that is associative and commutative: Add, Mul, a bit operation, Min or Max.
/// Only Max may be of Real values, none of which is then a NaN or -0.
struct Reduction {
  Var Target;
  Op Kind;
  /// The operator in the user's text, if that is another.
  std::optional<Op> AsWritten = std::nullopt;
  /// The updates have no form that is known, and a clause vouches for them.
  /// Kind may then also be And or Or, of any type, or Min of Real values.
  bool IsOpaque = false;
};

inline bool isRealMaximum(const Reduction &R) {
  return R.Kind == Op::Max && R.Target->Ty.isFloating();
}

/// A variable that keeps the best value so far, where the order matters: a
/// floating-point extreme, or any extreme with its position. Each update is
///
///   Key = ...; if (Takes) { Target = Key; companions = ...; }
struct Selection {
  Var Target;
  Var Key;
  /// Reads Key and Target alone.
  Expr Takes;
  bool IsMax = false;
  /// A NaN is taken, and then replaced by whatever comes next.
  bool TakesNaN = false;
  VarSet Companions;
};

/// The operator by which Value updates Accumulator, if that is all it does.
std::optional<Op> updateOperator(const Expr &Value, const Expr &Accumulator);
Expr identityOf(Op Kind, Type Ty);
/// X Kind Y, without signed overflow.
Expr reduce(Op Kind, const Expr &X, const Expr &Y);

/// The operator of the `reduction` clause that covers Name, which may be a
/// member or an element of what the clause names.
std::optional<Op> declaredOperator(const LoopSource &Source,
                                   llvm::StringRef Name);

/// The operator of all of Body's assignments to V, if each is such an update.
std::optional<Op> commonOperator(const Block &Body, Var V);
/// Whether Body reads V only to update it.
bool isOnlyUpdated(const Block &Body, Var V);

/// Puts Body's updates of V into the form above, if V is a selection.
std::optional<Selection> recogniseSelection(Block &Body, Var V,
                                            VariablePool &Variables);

/// If V is only joined to conditions by && or by ||, makes Body collect those
/// in a new variable, and adds the code that goes around the loop. Skipped gets
/// the loads that V no longer cuts short.
std::optional<Reduction>
recogniseLogical(Block &Body, Var V, Block &Before, Block &After,
                 std::vector<const Reference *> &Skipped,
                 VariablePool &Variables);

} // namespace acccc

#endif
