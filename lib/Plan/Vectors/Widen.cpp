#include "Plan/Vectors/Widen.h"

#include "llvm/ADT/STLExtras.h"

#include <cassert>

namespace acccc {

llvm::StringRef laneWiseName(llvm::StringRef Callee) {
  static constexpr std::pair<llvm::StringRef, llvm::StringRef> Names[] = {
      {"sqrt", "sqrt"},   {"fabs", "abs"},    {"fma", "fma"},
      {"fmin", "minnum"}, {"fmax", "maxnum"}, {"copysign", "copysign"},
      {"floor", "floor"}, {"ceil", "ceil"},   {"trunc", "trunc"},
      {"round", "round"}, {"rint", "rint"},   {"nearbyint", "nearbyint"},
      {"abs", "abs"},     {"labs", "abs"},    {"llabs", "abs"}};
  Callee.consume_back("f");
  for (const auto &[Function, Operation] : Names)
    if (Function == Callee)
      return Operation;
  return {};
}

bool fitsInLane(Type Ty) {
  return (Ty.isInteger() || Ty.Kind == Type::Real) &&
         Ty.Bytes <= DoubleType.Bytes;
}

bool canWidenOperation(const Expr &E) {
  if (!fitsInLane(E->Ty))
    return false;
  switch (E->Kind) {
  case Op::Integer:
  case Op::Floating:
  case Op::Read:
  case Op::Load:
    return true;
  case Op::Div:
  case Op::Rem:
    if (E->Ty.isInteger() &&
        (E->Operands[1]->Kind != Op::Integer || E->Operands[1]->Value <= 0))
      return false;
    break;
  case Op::Maths:
    if (laneWiseName(E->Callee).empty())
      return false;
    break;
  default:
    if (E->Kind > Op::Select)
      return false;
  }
  const bool IsArithmetic =
      E->Kind == Op::Negate || (E->Kind >= Op::BitNot && E->Kind < Op::BitAnd);
  return !(IsArithmetic && E->Ty == BoolType) &&
         llvm::all_of(E->Operands,
                      [](const Expr &X) { return fitsInLane(X->Ty); });
}

bool canWiden(const Expr &E) {
  return canWidenOperation(E) &&
         (E->Kind == Op::Load || llvm::all_of(E->Operands, canWiden));
}

Expr widen(const Expr &E, unsigned Lanes,
           llvm::function_ref<Expr(const Expr &)> Leaf) {
  if (Expr Given = Leaf(E))
    return Given;
  assert(E->Kind != Op::Load && "only the caller knows where lanes lie");
  if (E->Operands.empty())
    return broadcast(E, Lanes);
  std::vector<Expr> Operands;
  Operands.reserve(E->Operands.size());
  for (const Expr &Operand : E->Operands)
    Operands.push_back(widen(Operand, Lanes, Leaf));
  if (E->Kind == Op::Convert)
    return convert(E->Ty.times(Lanes), Operands[0]);
  if (E->Kind == Op::Maths)
    return call(Op::Maths, E->Ty.times(Lanes), E->Callee, std::move(Operands));
  return withOperands(E, std::move(Operands));
}

} // namespace acccc
