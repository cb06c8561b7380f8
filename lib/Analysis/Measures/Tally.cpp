#include "Analysis/Measures/Tally.h"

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

/// What a statement repeats is evaluated once.
struct Counter {
  void add(const Expr &E) {
    if (!Seen.insert(E.get()).second)
      return;
    const Tally Own{operationsOf(*E) * E->Ty.Lanes,
                    E->Kind == Op::Load ? bytesOf(E->Ty) : 0};
    if (Own.Operations > 0 || Own.Bytes > 0) {
      if (llvm::any_of(Counted, [&](const Expr &X) { return same(E, X); }))
        return;
      Counted.push_back(E);
    }
    Sum.Operations += Own.Operations;
    Sum.Bytes += Own.Bytes;
    for (const Expr &Operand : E->Operands)
      add(Operand);
  }

  Tally Sum;
  std::set<const ExprNode *> Seen;
  std::vector<Expr> Counted;
};

} // namespace

Tally tallyOf(const Stmt &S) {
  Counter Operands;
  for (const Expr &Operand : S.Operands)
    Operands.add(Operand);
  Tally Sum = Operands.Sum;
  if (S.Kind == Stmt::Store)
    Sum.Bytes += bytesOf(S.value()->Ty);
  return Sum;
}

} // namespace acccc
