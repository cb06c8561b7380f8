#include "Analysis/Tally.h"

#include "llvm/ADT/STLExtras.h"

namespace acccc {
namespace {

std::int64_t operationsOf(const ExprNode &E) {
  if (!E.Ty.isFloating())
    return 0;
  const auto Complex = llvm::count_if(
      E.Operands, [](const Expr &X) { return X->Ty.Kind == Type::Complex; });
  switch (E.Kind) {
  case Op::Add:
  case Op::Sub:
    return Complex == 2 ? 2 : 1;
  case Op::Mul:
    return Complex == 2 ? 6 : 1 + Complex;
  case Op::Div:
    return E.Operands[1]->Ty.Kind == Type::Complex ? 11 : 1 + Complex;
  case Op::Maths:
    return E.Callee.starts_with("fma") && E.Operands.size() == 3 ? 2 : 1;
  default:
    return 0;
  }
}

std::int64_t bytesOf(Type Ty) { return std::int64_t(Ty.Bytes) * Ty.Lanes; }

/// A node that is shared is evaluated once.
void add(const ExprNode &E, std::set<const ExprNode *> &Seen, Tally &Out) {
  if (!Seen.insert(&E).second)
    return;
  Out.Operations += operationsOf(E) * E.Ty.Lanes;
  if (E.Kind == Op::Load)
    Out.Bytes += bytesOf(E.Ty);
  for (const Expr &Operand : E.Operands)
    add(*Operand, Seen, Out);
}

} // namespace

Tally tallyOf(const Stmt &S) {
  Tally Sum;
  std::set<const ExprNode *> Seen;
  for (const Expr &Operand : S.Operands)
    add(*Operand, Seen, Sum);
  if (S.Kind == Stmt::Store)
    Sum.Bytes += bytesOf(S.value()->Ty);
  return Sum;
}

} // namespace acccc
