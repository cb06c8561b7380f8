// The expressions that a kernel cannot write as host code does.
#include "Emit/CExpression.h"

#include "Plan/Device/Support.h"

namespace acccc {

llvm::ArrayRef<llvm::StringRef> reservedInKernels() {
  static constexpr llvm::StringRef Names[] = {"alignas",
                                              "alignof",
                                              "and",
                                              "and_eq",
                                              "asm",
                                              "bitand",
                                              "bitor",
                                              "blockDim",
                                              "blockIdx",
                                              "bool",
                                              "catch",
                                              "char16_t",
                                              "char32_t",
                                              "char8_t",
                                              "class",
                                              "co_await",
                                              "co_return",
                                              "co_yield",
                                              "compl",
                                              "concept",
                                              "const_cast",
                                              "consteval",
                                              "constexpr",
                                              "constinit",
                                              "decltype",
                                              "defined",
                                              "delete",
                                              "dynamic_cast",
                                              "explicit",
                                              "export",
                                              "false",
                                              "friend",
                                              "gridDim",
                                              "mutable",
                                              "namespace",
                                              "new",
                                              "noexcept",
                                              "not",
                                              "not_eq",
                                              "nullptr",
                                              "operator",
                                              "or",
                                              "or_eq",
                                              "private",
                                              "protected",
                                              "public",
                                              "reinterpret_cast",
                                              "requires",
                                              "static_assert",
                                              "static_cast",
                                              "template",
                                              "this",
                                              "thread_local",
                                              "threadIdx",
                                              "throw",
                                              "true",
                                              "try",
                                              "typeid",
                                              "typename",
                                              "typeof",
                                              "using",
                                              "virtual",
                                              "warpSize",
                                              "wchar_t",
                                              "xor",
                                              "xor_eq"};
  return Names;
}

std::optional<ExpressionPrinter::Printed>
ExpressionPrinter::visitInKernel(const Expr &E) {
  const std::vector<Expr> &X = E->Operands;
  const auto Call = [&](const std::string &Name) {
    return Printed{Name + arguments(X)};
  };
  switch (E->Kind) {
  case Op::Load:
    if (isUntyped(E->Ty, E->Source.get()))
      return Call("acccc_load<" + spelling(E->Ty) + ">");
    return std::nullopt;
  case Op::RealPart:
  case Op::ImagPart:
    return Printed{operand(X[0], 0) +
                   (E->Kind == Op::RealPart ? ".re" : ".im")};
  case Op::MakeComplex:
    return Call("acccc_make_complex");
  case Op::Min:
  case Op::Max:
    return Call((E->Kind == Op::Min ? "acccc_min<" : "acccc_max<") +
                spelling(E->Ty) + ">");
  case Op::Maths:
    // A variable may have the function's name.
    return Call((isCudaMaths(E->Callee) ? "::" : "acccc_") + E->Callee);
  case Op::Runtime:
    if (E->Callee == "acccc_barrier")
      return Printed{"__syncthreads()"};
    if (E->Callee != "acccc_shuffle_down")
      return std::nullopt;
    if (E->Ty.Bytes >= IntType.Bytes && E->Ty.Bytes <= IndexType.Bytes &&
        (E->Ty.isInteger() || E->Ty.Kind == Type::Real))
      return Call("__shfl_down_sync");
    return Call(E->Callee + "<" + spelling(E->Ty) + ">");
  default:
    return std::nullopt;
  }
}

} // namespace acccc
