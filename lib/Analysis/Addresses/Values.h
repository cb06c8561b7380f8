#ifndef ACCCC_ANALYSIS_ADDRESSES_VALUES_H
#define ACCCC_ANALYSIS_ADDRESSES_VALUES_H

#include "Analysis/Addresses/Symbols.h"

namespace acccc {

/// Claim has to be at least zero, or something wraps. Only what held where the
/// need arose may show that: later bounds and conditions may rest on it.
struct Need {
  Polynomial Claim;
  Facts Bounds;
  Facts Conditions;
  /// Only one access's offset rests on it, so all that holds there may serve.
  bool IsForOffset = false;
  bool operator==(const Need &) const = default;
};
using Needs = std::vector<Need>;
void addNeeds(Needs &To, const Needs &From);

/// What follows from control being at some place.
struct Situation {
  Facts Holds;
  std::vector<Polynomial> NonZero;
  /// Control gets there whenever all of this holds.
  bool IsExact = true;
  /// Numbers the statements on the way that control may or may not get past.
  std::vector<unsigned> Doubts;
  /// The rest is right only if these are met.
  Needs Needed;

  void add(const Situation &More);
};

/// What is known of an expression's value.
struct Value {
  /// An integer, or an address's distance from Base.
  Polynomial Poly;
  std::optional<Symbol> Base;
  /// Unless 0, the value equals Poly only modulo two to this power.
  unsigned Modulus = 0;
  /// Poly is right only if these are met.
  Needs Needed;
  LoopMask Varies = 0;
  /// If it does not vary: an expression that gives it, safely, on entry.
  Expr Entry;
  /// For a Bool: what follows if it is false, and if it is true.
  std::vector<Situation> Outcomes;
};

/// Evaluates expressions to polynomials in a nest's symbols.
class Evaluator {
public:
  explicit Evaluator(SymbolTable &Symbols) : Symbols(Symbols) {}
  virtual ~Evaluator() = default;

protected:
  Value evaluate(const Expr &E);
  Value valueOf(Var V);
  /// A value of which only its type is known.
  Value unknown(Type Ty, LoopMask Varies);
  /// V, with no Modulus.
  Value exact(Value V, Type Ty);
  Value choose(const Value &Condition, const Value &X, const Value &Y, Type Ty);
  Situation outcome(const Value &Condition, bool IsTrue) const;
  /// All that holds at the current place.
  Facts given() const { return Bounds + Now.Holds; }
  /// Notes that the addresses in V serve as more than addresses.
  void escape(const Value &V);

  virtual Value loadFrom(const Expr &Load, const Value &Address) = 0;

  SymbolTable &Symbols;
  std::map<Var, Value, VarOrder> Variables;
  /// The conditions on the way here, and the bounds of the loops.
  Situation Now;
  Facts Bounds;
  std::set<Symbol> Escaped;

private:
  Value parameter(const Expr &Entry);
  Value evaluateIf(const Situation &When, const Expr &E);
  std::optional<Value> compute(const Expr &E, const std::vector<Value> &X);
  std::optional<Value> converted(const Value &X, Type From, Type To);
  std::optional<Value> arithmetic(Op Kind, Type Ty, Value X, Value Y);
  std::optional<Value> divided(Op Kind, Type Ty, Value X, Value Y);
  Value extreme(Op Kind, Type Ty, Value X, Value Y);
  std::vector<Situation> outcomesOf(const Expr &E, const std::vector<Value> &X);
  Value bounded(Value From, Type Ty, const Polynomial &Highest);
};

} // namespace acccc

#endif
