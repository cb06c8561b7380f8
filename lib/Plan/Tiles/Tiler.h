#ifndef ACCCC_PLAN_TILES_TILER_H
#define ACCCC_PLAN_TILES_TILER_H

#include "Analysis/Affine/Graph.h"
#include "Plan/Planning.h"

namespace acccc {

/// What the steps that reschedule one affine nest share.
struct Tiler {
  AffineNest &N;
  Planning &P;
  /// Memory that each member needs for the tiles that were planned last.
  std::vector<std::pair<Var, Expr>> Scratch;
  /// Arrays that each tile has to itself.
  std::set<Symbol> Shrunk;
  /// A step found no right code, so all of it has to be thrown away.
  bool IsStuck = false;

  bool allows(Transformation T) const { return P.Options.allows(T); }
  Polyhedra anywhere() const { return {N.Limit, {}}; }

  Symbol newSymbol(const std::string &Name) {
    return N.addSymbol(Name, P.Variables);
  }
  /// A symbol that Code gives this value.
  Polynomial define(const std::string &Name, Expr Value, Block &Code);
  Var addScratch(const std::string &Name, std::int64_t Bytes);

  Expr valueOf(const Polynomial &Linear) const;
  Expr holds(const Facts &All) const;
  /// The constraints of a convex set that Context does not imply.
  Facts constraintsOf(const Polyhedra &Set, const Polyhedra &Context);

  /// Tells the user of what was done to a loop.
  void tell(const AffineLoop &L, RemarkKind Kind, const std::string &InPlan,
            std::vector<std::string> Arguments = {});
};

/// Rounds down. The divisor is positive.
Expr divideDown(const Expr &X, const Expr &Divisor);
inline Expr plus(const Expr &X, const Expr &Y) { return binary(Op::Add, X, Y); }
inline Expr plus(const Expr &X, Wide Y) { return plus(X, index(Y)); }
inline Expr minus(const Expr &X, const Expr &Y) {
  return binary(Op::Sub, X, Y);
}
inline Expr times(const Expr &X, const Expr &Y) {
  return binary(Op::Mul, X, Y);
}
/// Body, if Condition holds.
Block provided(const Expr &Condition, Block Body);

} // namespace acccc

#endif
