#include "Frontend/Notation/Vectors.h"

#include "clang/AST/ASTContext.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FormatVariadic.h"

using namespace clang;
using llvm::formatv;

namespace acccc::notation {
namespace {

constexpr std::int64_t LongestSection = 64;

bool isLaneOperator(BinaryOperatorKind Kind) {
  if (BinaryOperator::isCompoundAssignmentOp(Kind))
    Kind = BinaryOperator::getOpForCompoundAssignment(Kind);
  return llvm::is_contained(
      {BO_Add, BO_Sub, BO_Mul, BO_Div, BO_And, BO_Or, BO_Xor}, Kind);
}

bool isContiguous(Node E, Shapes &All) {
  const std::optional<Subscript> S = subscriptOf(E, All.Unit.Tokens);
  return S && S->Parts && !All.of(S->Base).varies() &&
         S->Base->getType()->isPointerType() &&
         !E->getType().isVolatileQualified() &&
         (!S->Stride || constantOf(S->Stride, All.Unit.Context) == 1);
}

bool worksOnLanes(Node E, QualType Element, Shapes &All) {
  if (!ASTContext::hasSameUnqualifiedType(E->getType(), Element))
    return false;
  if (!All.of(E).varies() || isContiguous(E, All))
    return true;
  const auto *Binary = dyn_cast<BinaryOperator>(E);
  const auto *Unary = dyn_cast<UnaryOperator>(E);
  const bool Fits = isa<ParenExpr, ImplicitCastExpr>(E) ||
                    (Binary && !Binary->isAssignmentOp() &&
                     isLaneOperator(Binary->getOpcode())) ||
                    (Unary && llvm::is_contained({UO_Plus, UO_Minus, UO_Not},
                                                 Unary->getOpcode()));
  return Fits && llvm::all_of(operandsOf(E), [&](Node Operand) {
           return worksOnLanes(Operand, Element, All);
         });
}

/// The widest vectors first.
std::vector<std::int64_t> widthsOf(VectorSize Size, unsigned VectorBytes) {
  const std::uint64_t Most =
      std::max<std::int64_t>(VectorBytes / Size.ElementBytes, 1);
  std::vector<std::int64_t> Widths;
  for (std::uint64_t Left = Size.Length; Left > 0; Left -= Widths.back())
    Widths.push_back(std::bit_floor(std::min(Left, Most)));
  return Widths;
}

/// E with each section as a Vector, and each scalar as an Element.
std::string widen(Node E, StringRef Vector, StringRef Element, Lowering &L) {
  const std::string Text = L.Text.textOf(E->getSourceRange());
  if (!L.All.of(E).varies())
    return formatv("({0})({1})", Element, Text);
  E = asWritten(E, L.Unit);
  if (subscriptOf(E, L.Unit.Tokens))
    return formatv("(*({0} *)&({1}))", Vector, Text);
  const Nodes Operands = operandsOf(E);
  return formatv(
      "({0} {1} {2})",
      Operands.size() == 2 ? widen(Operands.front(), Vector, Element, L) : "",
      L.Unit.Editor.textOf(E->getExprLoc()),
      widen(Operands.back(), Vector, Element, L));
}

} // namespace

std::optional<VectorSize> vectorSizeOf(Node E, Shapes &All) {
  const ASTContext &Context = All.Unit.Context;
  const auto *Op = dyn_cast<BinaryOperator>(asWritten(E, All.Unit));
  if (!Op || !Op->isAssignmentOp() || All.of(Op).rank() != 1)
    return std::nullopt;
  const std::int64_t Length = All.of(Op).Extents[0].Count.value_or(0);
  const QualType Element = Op->getLHS()->getType();
  const auto *Basic = Element->getAs<BuiltinType>();
  if (Length < 2 || Length > LongestSection || !Basic ||
      Basic->isBooleanType() || Context.getTypeSize(Element) > 64 ||
      !(Basic->isInteger() || Basic->getKind() == BuiltinType::Float ||
        Basic->getKind() == BuiltinType::Double))
    return std::nullopt;
  if (const auto *Update = dyn_cast<CompoundAssignOperator>(Op);
      Update && !(isLaneOperator(Op->getOpcode()) &&
                  ASTContext::hasSameUnqualifiedType(
                      Update->getComputationResultType(), Element)))
    return std::nullopt;
  if (!isContiguous(asWritten(Op->getLHS(), All.Unit), All) ||
      !worksOnLanes(Op->getRHS(), Element, All))
    return std::nullopt;
  return VectorSize{Length, Context.getTypeSizeInChars(Element).getQuantity()};
}

std::string vectorForm(Node E, const std::set<VectorSize> &Sizes,
                       Elements &Parts, Lowering &L) {
  const Node Target = assignmentOf(asWritten(E, L.Unit))->Target;
  const std::string Element =
      Parts.typeOf(L.Text.textOf(Target->getSourceRange()));
  const std::string Vector = L.newName("vector");
  const std::string Operation = widen(E, Vector, Element, L);
  std::string Text;
  for (const VectorSize Size : Sizes) {
    if (Sizes.size() > 1)
      Text +=
          formatv("if ({0} == {1} && sizeof({2}) == {3}) ", Parts.Lengths[0],
                  Size.Length, Element, Size.ElementBytes);
    Text += "{ ";
    std::int64_t Start = 0;
    for (const std::int64_t Width : widthsOf(Size, L.Unit.VectorBytes)) {
      Text += formatv(
          "{{ typedef {0} {1} __attribute__((__ext_vector_type__({2}), "
          "__aligned__(1), __may_alias__)); {3}; } ",
          Element, Vector, Width,
          substitute(Operation, Parts.Counters[0], std::to_string(Start)));
      Start += Width;
    }
    Text += "} ";
  }
  return "{ " + Text + "} ";
}

std::string describeVectors(const std::set<VectorSize> &Sizes,
                            unsigned VectorBytes) {
  std::vector<std::string> Choices;
  for (const VectorSize Size : Sizes) {
    std::map<std::int64_t, unsigned, std::greater<>> Counts;
    for (const std::int64_t Width : widthsOf(Size, VectorBytes))
      ++Counts[Width];
    std::vector<std::string> Terms;
    Terms.reserve(Counts.size());
    for (const auto &[Width, Count] : Counts)
      Terms.push_back(formatv("{0} x {1}", Count, Width));
    Choices.push_back(llvm::join(Terms, " + "));
  }
  return llvm::join(Choices, " or ") + " lanes";
}

} // namespace acccc::notation
