#include "Analysis/Affine/Choices.h"

#include "Analysis/Liveness.h"
#include "Analysis/Variables/Reductions.h"

namespace acccc {
namespace {

Stmt flattened(Stmt S) {
  if (S.Kind != Stmt::If || S.Body.size() != 1 || S.Other.size() > 1)
    return S;
  Stmt Then = S.Body[0];
  const Stmt *Else = S.Other.empty() ? nullptr : S.Other.data();
  if (Else && Else->Kind != Then.Kind)
    return S;
  const bool Assigns =
      Then.Kind == Stmt::Assign && (!Else || Else->Target == Then.Target);
  const bool Stores = Then.Kind == Stmt::Store && Else &&
                      same(Then.address(), Else->address()) &&
                      Then.value()->Ty == Else->value()->Ty &&
                      Then.Source->IsUntyped == Else->Source->IsUntyped;
  if (!Assigns && !Stores)
    return S;
  Then.Operands.back() = select(S.condition(), Then.value(),
                                Else ? Else->value() : read(Then.Target));
  return Then;
}

Expr withExtremes(const Expr &E) {
  const std::optional<Op> Kind =
      E->Kind == Op::Select ? extremeOf(E) : std::nullopt;
  if (!Kind)
    return nullptr;
  // The condition's operands are the ones that are always evaluated.
  const std::vector<Expr> &Compared = E->Operands[0]->Operands;
  if (Compared.size() != 2 || Compared[0]->Ty != E->Ty)
    return nullptr;
  return binary(*Kind, rewrite(Compared[0], withExtremes),
                rewrite(Compared[1], withExtremes));
}

bool isCallOf(const Expr &E, const std::string &Name) {
  return E->Kind == Op::Maths && (E->Callee == Name || E->Callee == Name + "f");
}

/// The value that Update sets against V's, in order to keep the greater.
Expr challengerOf(const Expr &Update, Var V) {
  const std::vector<Expr> &X = Update->Operands;
  if (isCallOf(Update, "fmax"))
    return isRead(X[0], V) ? X[1] : isRead(X[1], V) ? X[0] : nullptr;
  if (Update->Kind != Op::Select || !isRead(X[2], V))
    return nullptr;
  return same(X[0], binary(Op::Greater, X[1], X[2])) ||
                 same(X[0], binary(Op::Less, X[2], X[1]))
             ? X[1]
             : nullptr;
}

bool isMagnitude(const Expr &E, const Block &Body) {
  if (E->Kind != Op::Read)
    return isCallOf(E, "fabs");
  return assignedIn(Body).contains(E->Name) &&
         !liveBefore(Body).contains(E->Name) &&
         !anyStmt(Body, [&](const Stmt &S) {
           return S.Target == E->Name && !isCallOf(S.value(), "fabs");
         });
}

} // namespace

void flattenChoices(Block &B) {
  rewriteStmts(B, [](Stmt S) { return only(flattened(std::move(S))); });
  rewriteExprs(B, withExtremes);
}

bool keepsGreatestMagnitude(const Block &Body, Var V) {
  return V->Ty.Kind == Type::Real && isOnlyUpdated(Body, V) &&
         !anyStmt(Body, [&](const Stmt &S) {
           if (S.Target != V)
             return false;
           const Expr Other = challengerOf(S.value(), V);
           return !Other || reads(Other, V) || !isMagnitude(Other, Body);
         });
}

} // namespace acccc
