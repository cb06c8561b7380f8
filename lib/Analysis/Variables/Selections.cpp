// Finds minima and maxima in their many spellings.
#include "Analysis/Variables/Reductions.h"

#include "Analysis/Liveness.h"

#include "llvm/ADT/STLExtras.h"

namespace acccc {
namespace {

/// E in the type Ty, if it is only a widened value of that type; else null.
Expr narrowed(const Expr &E, Type Ty) {
  if (E->Ty == Ty)
    return E;
  if (E->Kind == Op::Convert) {
    const Expr &X = E->Operands[0];
    const auto IsWithin = [](Type Inner, Type Outer) {
      return Inner.isInteger()
                 ? Outer.isInteger() && Outer.holds(Inner)
                 : Inner.Kind == Type::Real && Outer.Kind == Type::Real &&
                       Inner.Bytes <= Outer.Bytes;
    };
    return IsWithin(X->Ty, Ty) && IsWithin(Ty, E->Ty) ? convert(Ty, X)
                                                      : nullptr;
  }
  const bool IsSignChange = (E->Kind == Op::Maths && E->Callee == "fabs") ||
                            (E->Kind == Op::Negate && E->Ty == DoubleType);
  if (IsSignChange && Ty == FloatType)
    if (const Expr X = narrowed(E->Operands[0], Ty))
      return E->Kind == Op::Negate ? unary(Op::Negate, X)
                                   : call(Op::Maths, Ty, "fabsf", {X});
  return nullptr;
}

/// `if (Key Compare Target)`, or its negation, or that `|| Target != Target`.
struct Comparison {
  Expr Key;
  Op Compare;
  bool IsNegated = false;
  bool DropsNaN = false;
};

class SelectionFinder {
public:
  SelectionFinder(Var V, VariablePool &Variables)
      : V(V), Variables(Variables) {}

  /// Gives false if B uses V in any other way.
  bool convert(Block &B) {
    Block Result;
    for (Stmt &S : B) {
      const bool UsesTarget =
          S.Target == V ||
          llvm::any_of(S.Operands, [&](const Expr &E) { return reads(E, V); });
      if (!UsesTarget) {
        if (!convert(S.Body) || !convert(S.Other))
          return false;
        Result.push_back(std::move(S));
      } else if (S.Kind == Stmt::If
                     ? !addBranch(S, Result)
                     : S.Target != V || !addValue(S.value(), S.Where, Result)) {
        return false;
      }
    }
    B = std::move(Result);
    return true;
  }

  std::optional<Selection> Found;
  /// How many assignments each companion has inside the updates.
  std::map<Var, unsigned, VarOrder> CompanionUpdates;

private:
  bool isTarget(const Expr &E) const {
    const Expr X = narrowed(E, V->Ty);
    return X && isRead(X, V);
  }

  std::optional<Comparison> comparisonOf(const Expr &E) const {
    const std::vector<Expr> &X = E->Operands;
    if (E->Kind == Op::Not || E->Kind == Op::Or) {
      std::optional<Comparison> Inner = comparisonOf(X[0]);
      if (!Inner || Inner->DropsNaN ||
          (E->Kind == Op::Or && (Inner->IsNegated || !same(X[1], isNaN()))))
        return std::nullopt;
      (E->Kind == Op::Not ? Inner->IsNegated : Inner->DropsNaN) ^= true;
      return Inner;
    }
    if (E->Kind < Op::Less || E->Kind > Op::GreaterEqual ||
        isTarget(X[0]) == isTarget(X[1]))
      return std::nullopt;
    const bool IsOnLeft = isTarget(X[0]);
    const Expr Key = narrowed(X[IsOnLeft ? 1 : 0], V->Ty);
    if (!Key || reads(Key, V))
      return std::nullopt;
    return Comparison{.Key = Key,
                      .Compare = IsOnLeft ? mirrored(E->Kind) : E->Kind};
  }

  Expr isNaN() const { return binary(Op::NotEqual, read(V), read(V)); }

  bool isKey(const Expr &Value, const Comparison &C) const {
    const Expr X = narrowed(Value->Kind == Op::Convert && Value->Ty == V->Ty &&
                                    !same(Value, C.Key)
                                ? Value->Operands[0]
                                : Value,
                            V->Ty);
    return X && same(X, C.Key);
  }

  bool addUpdate(const Comparison &C, Block Companions, const SourceSpan &Where,
                 Block &Out) {
    const Var Key = Found ? Found->Key : Variables.add("candidate", V->Ty);
    Expr Takes = binary(C.Compare, read(Key), read(V));
    Takes = C.IsNegated  ? unary(Op::Not, Takes)
            : C.DropsNaN ? binary(Op::Or, Takes, isNaN())
                         : Takes;
    if (Found && !same(Found->Takes, Takes))
      return false;
    Found = {.Target = V,
             .Key = Key,
             .Takes = Takes,
             .IsMax = (C.Compare >= Op::Greater) != C.IsNegated,
             .TakesNaN = C.IsNegated && V->Ty.isFloating()};
    for (const Stmt &S : Companions)
      ++CompanionUpdates[S.Target];
    Companions.insert(Companions.begin(), assign(V, read(Key), Where));
    Out.push_back(assign(Key, C.Key, Where));
    Out.push_back(ifThen(Takes, std::move(Companions), {}, Where));
    return true;
  }

  bool addBranch(Stmt &S, Block &Out) {
    const Expr &Test = S.condition();
    if (S.Body.empty() && !S.Other.empty()) {
      Stmt Turned =
          ifThen(unary(Op::Not, Test), std::move(S.Other), {}, S.Where);
      return addBranch(Turned, Out);
    }
    if (!S.Other.empty())
      return false;
    if (Test->Kind == Op::And && !reads(Test->Operands[0], V)) {
      Stmt Inner = ifThen(Test->Operands[1], std::move(S.Body), {}, S.Where);
      Out.push_back(ifThen(Test->Operands[0], {}, {}, S.Where));
      return addBranch(Inner, Out.back().Body);
    }
    const std::optional<Comparison> C = comparisonOf(Test);
    if (!C)
      return false;
    Block Companions;
    bool IsTaken = false;
    for (Stmt &Inner : S.Body) {
      if (Inner.Kind != Stmt::Assign || reads(Inner.value(), V) ||
          reads(C->Key, Inner.Target))
        return false;
      if (Inner.Target != V)
        Companions.push_back(std::move(Inner));
      else if (!isKey(Inner.value(), *C) || std::exchange(IsTaken, true))
        return false;
    }
    return IsTaken && addUpdate(*C, std::move(Companions), S.Where, Out);
  }

  bool addValue(Expr Value, const SourceSpan &Where, Block &Out) {
    if (Value->Kind == Op::Convert)
      Value = Expr(Value->Operands[0]);
    const std::vector<Expr> &X = Value->Operands;
    const bool IsCall = Value->Kind == Op::Maths &&
                        (Value->Callee.starts_with("fmax") ||
                         Value->Callee.starts_with("fmin")) &&
                        Value->Callee.size() <= 5;
    if (IsCall && isTarget(X[0]) != isTarget(X[1])) {
      const Expr Key = narrowed(X[isTarget(X[0]) ? 1 : 0], V->Ty);
      return Key && !reads(Key, V) &&
             addUpdate({.Key = Key,
                        .Compare = Value->Callee.starts_with("fmax")
                                       ? Op::Greater
                                       : Op::Less,
                        .DropsNaN = true},
                       {}, Where, Out);
    }
    if (Value->Kind != Op::Select || isTarget(X[1]) == isTarget(X[2]))
      return false;
    const bool Keeps = isTarget(X[1]);
    const std::optional<Comparison> C =
        comparisonOf(Keeps ? unary(Op::Not, X[0]) : X[0]);
    return C && isKey(X[Keeps ? 2 : 1], *C) && addUpdate(*C, {}, Where, Out);
  }

  Var V;
  VariablePool &Variables;
};

} // namespace

std::optional<Selection> recogniseSelection(Block &Body, Var V,
                                            VariablePool &Variables) {
  if (!V->Ty.isInteger() && V->Ty.Kind != Type::Real)
    return std::nullopt;
  Block Changed = Body;
  SelectionFinder Finder(V, Variables);
  if (!Finder.convert(Changed) || !Finder.Found)
    return std::nullopt;
  // A thread's own best is not the sequential one, so nothing may look at it.
  const VarSet Read = readIn(Changed);
  std::map<Var, unsigned, VarOrder> Updates;
  forEachStmt(Changed, [&](const Stmt &S) {
    if (S.Target)
      ++Updates[S.Target];
  });
  for (const auto &[Companion, Count] : Finder.CompanionUpdates) {
    if (Read.contains(Companion) || Updates[Companion] != Count ||
        Updates[V] != Count)
      return std::nullopt;
    Finder.Found->Companions.insert(Companion);
  }
  Body = std::move(Changed);
  return Finder.Found;
}

} // namespace acccc
