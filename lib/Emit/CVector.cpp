#include "Emit/CExpression.h"

#include "Plan/Vectors/Widen.h"

#include "llvm/ADT/StringExtras.h"

namespace acccc {

std::string vectorSpelling(Type Ty) {
  const char *Name = Ty.Bytes == 1   ? "char"
                     : Ty.Bytes == 2 ? "short"
                     : Ty.Bytes == 4 ? "int"
                                     : "long";
  if (Ty.Kind == Type::Bool)
    Name = "bool";
  else if (Ty.Kind == Type::Real)
    Name = Ty.lane() == FloatType ? "float" : "double";
  return std::string(Ty.Kind == Type::Unsigned ? "acccc_u" : "acccc_") + Name +
         llvm::utostr(Ty.Lanes);
}

std::optional<ExpressionPrinter::Printed>
ExpressionPrinter::visitVector(const Expr &E) {
  const std::vector<Expr> &X = E->Operands;
  if (E->Kind == Op::Lane)
    return Printed{operand(X[0], Primary) + "[" +
                   llvm::itostr(std::int64_t(E->Value)) + "]"};
  if (!E->Ty.isVector())
    return std::nullopt;
  const Type Ty = E->Ty;
  const auto Converted = [&](const std::string &Text) {
    return Printed{"__builtin_convertvector(" + Text + ", " + spelling(Ty) +
                   ")"};
  };
  const auto AsBytes = [](const Expr &Bools) {
    return convert(bytesFor(Bools->Ty), Bools);
  };
  const auto OnBytes = [&] {
    return Converted(print(binary(E->Kind, AsBytes(X[0]), AsBytes(X[1]))));
  };
  const bool IsBool = Ty.Kind == Type::Bool;
  if (isComparison(E->Kind))
    return X[0]->Ty.Kind == Type::Bool ? OnBytes() : Converted(infix(E).Text);
  switch (E->Kind) {
  case Op::Load:
    if (IsBool)
      return Converted(access(bytesFor(Ty), X[0], nullptr));
    return std::nullopt;
  case Op::MakeVector: {
    if (IsBool) {
      std::vector<Expr> Bytes;
      Bytes.reserve(X.size());
      for (const Expr &Lane : X)
        Bytes.push_back(AsBytes(Lane));
      return Converted(print(X.size() == 1 ? broadcast(Bytes[0], Ty.Lanes)
                                           : makeVector(Bytes)));
    }
    const std::string Cast = "(" + spelling(Ty) + ")";
    if (X.size() == 1)
      return Printed{Cast + operand(X[0], Prefix), Prefix};
    const std::string List = arguments(X);
    return Printed{"(__extension__" + Cast + "{" +
                   List.substr(1, List.size() - 2) + "})"};
  }
  case Op::Shuffle:
    return Printed{"__builtin_shufflevector" + arguments(X)};
  case Op::Convert:
    return Converted(print(X[0]));
  case Op::Not:
    return Printed{"~" + operand(X[0], Prefix), Prefix};
  // Unlike `&` and `|`, a choice ignores a lane that has no defined value.
  case Op::And:
    return visit(select(X[0], X[1], broadcast(boolean(false), Ty.Lanes)));
  case Op::Or:
    return visit(select(X[0], broadcast(boolean(true), Ty.Lanes), X[1]));
  case Op::Min:
  case Op::Max:
    return IsBool ? std::optional(OnBytes()) : std::nullopt;
  case Op::ShiftLeft:
  case Op::ShiftRight:
    return infix(binary(E->Kind, X[0], convert(Ty, X[1])));
  case Op::Maths:
    return Printed{"__builtin_elementwise_" + laneWiseName(E->Callee).str() +
                   arguments(X)};
  default:
    return std::nullopt;
  }
}

} // namespace acccc
