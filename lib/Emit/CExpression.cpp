#include "Emit/CExpression.h"

#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/raw_ostream.h"

#include <array>
#include <charconv>
#include <cmath>

namespace acccc {
namespace {

struct InfixSpec {
  Op Kind;
  const char *Text;
  Looseness Binds;
};

constexpr std::array<InfixSpec, 18> Infixes = {{
    {Op::Add, "+", Sum},
    {Op::Sub, "-", Sum},
    {Op::Mul, "*", Product},
    {Op::Div, "/", Product},
    {Op::Rem, "%", Product},
    {Op::ShiftLeft, "<<", Shift},
    {Op::ShiftRight, ">>", Shift},
    {Op::BitAnd, "&", Bitwise},
    {Op::BitOr, "|", Bitwise},
    {Op::BitXor, "^", Bitwise},
    {Op::Less, "<", Relation},
    {Op::LessEqual, "<=", Relation},
    {Op::Greater, ">", Relation},
    {Op::GreaterEqual, ">=", Relation},
    {Op::Equal, "==", Relation},
    {Op::NotEqual, "!=", Relation},
    {Op::And, "&&", Logical},
    {Op::Or, "||", Logical},
}};

bool isNarrow(Type Ty) {
  return Ty.isInteger() && Ty.Bytes < IntType.Bytes && !Ty.isVector();
}

std::string spellingOf(Type Ty) {
  if (Ty.isVector())
    return vectorSpelling(Ty);
  switch (Ty.Kind) {
  case Type::Void:
    return "void";
  case Type::Bool:
    return "acccc_bool";
  case Type::Address:
    return "void *";
  case Type::Real:
    return Ty == FloatType    ? "float"
           : Ty == DoubleType ? "double"
                              : "long double";
  case Type::Complex:
    return "_Complex " + spellingOf({Type::Real, std::uint8_t(Ty.Bytes / 2)});
  default:
    break;
  }
  const std::string Sign = Ty.Kind == Type::Unsigned ? "unsigned " : "";
  switch (Ty.Bytes) {
  case 1:
    return Sign.empty() ? "signed char" : "unsigned char";
  case 2:
    return Sign + "short";
  case 4:
    return Sign + "int";
  case 8:
    return Sign + "long";
  default:
    return "acccc_wide";
  }
}

std::string integerText(Type Ty, Wide Value) {
  if (Value < IndexType.lowest() ||
      (Ty.Bytes > 8 && Value > IndexType.highest()))
    return "((acccc_wide)" + integerText(IndexType, Value >> 62) +
           " * 0x4000000000000000L + " +
           integerText(IndexType, Value & ((Wide(1) << 62) - 1)) + ")";
  if (Ty.isAddress() || isNarrow(Ty) || Ty.Bytes > 8)
    return "(" + spellingOf(Ty) + ")" +
           integerText(Ty.isAddress() ? Type{Type::Unsigned, 8}
                       : Ty.Bytes > 8 ? IndexType
                                      : IntType,
                       Value);
  if (Value < 0 && Value == Ty.lowest())
    return "(" + integerText(Ty, Value + 1) + " - 1)";
  return (Value < 0 ? llvm::itostr(std::int64_t(Value))
                    : llvm::utostr(std::uint64_t(Value))) +
         (Ty.Kind == Type::Unsigned ? "U" : "") + (Ty.Bytes == 8 ? "L" : "");
}

template <class Real> std::string shortestDigits(Real Number) {
  std::array<char, 64> Buffer{};
  const std::string Text(
      Buffer.data(),
      std::to_chars(Buffer.data(), Buffer.data() + Buffer.size(), Number).ptr);
  return Text.find_first_of(".e") == std::string::npos ? Text + ".0" : Text;
}

std::string floatingText(Type Ty, long double Number) {
  const std::string Suffix = Ty == FloatType    ? "f"
                             : Ty == DoubleType ? ""
                                                : "l";
  const std::string Sign = std::signbit(Number) ? "-" : "";
  if (std::isnan(Number))
    return Sign + "__builtin_nan" + Suffix + "(\"\")";
  if (std::isinf(Number))
    return Sign + "__builtin_inf" + Suffix + "()";
  return (Ty == FloatType    ? shortestDigits(float(Number))
          : Ty == DoubleType ? shortestDigits(double(Number))
                             : shortestDigits(Number)) +
         Suffix;
}

} // namespace

/// An address as its root, and the steps that lead on from there.
struct ExpressionPrinter::Path {
  explicit Path(Expr Address) : Root(std::move(Address)) {
    for (; Root->Kind == Op::Advance || Root->Kind == Op::Field;
         Root = Expr(Root->Operands[0])) {
      const auto Bytes = std::int64_t(Root->Value);
      if (Root->Kind == Op::Field)
        Offset += Bytes;
      else
        Steps.emplace(Steps.begin(), Root->Operands[1], Bytes);
    }
  }
  bool isInUnitsOf(std::int64_t Unit) const {
    return Offset % Unit == 0 && llvm::all_of(Steps, [&](const auto &Step) {
             return Step.second % Unit == 0;
           });
  }

  Expr Root;
  std::vector<std::pair<Expr, std::int64_t>> Steps;
  std::int64_t Offset = 0;
};

std::string ExpressionPrinter::spelling(Type Ty) const {
  if (Kind == Flavour::Kernel && Ty.Kind == Type::Complex)
    return "acccc_complex<" +
           spellingOf({Type::Real, std::uint8_t(Ty.Bytes / 2)}) + ">";
  return spellingOf(Ty);
}

std::string ExpressionPrinter::pointerTo(Type Ty) const {
  return spelling(Ty) + (Ty.isAddress() ? "*" : " *");
}

ExpressionPrinter::ExpressionPrinter(const Routine &R, Flavour Kind)
    : Kind(Kind) {
  const bool AllUntyped = Kind == Flavour::Entry;
  if (Kind == Flavour::Kernel)
    Taken.insert_range(reservedInKernels());
  const auto Note = [&](const Expr &Address, Type Ty) {
    if (const Expr Root = Path(Address).Root; Root->Kind == Op::Read)
      Pointees.try_emplace(Root->Name, Ty.lane());
  };
  forEachStmt(R.Body, [&](const Stmt &S) {
    if (S.Kind == Stmt::Store && !AllUntyped)
      Note(S.address(), S.value()->Ty);
  });
  forEachNode(R.Body, [&](const Expr &E) {
    if (E->Kind == Op::Load && !AllUntyped)
      Note(E->Operands[0], E->Ty);
  });
  for (const Parameter &P : R.Parameters)
    name(P.Name);
}

const std::string &ExpressionPrinter::name(Var V) {
  auto [Found, IsNew] = Names.try_emplace(V);
  if (IsNew)
    Found->second = freshName(V->Name);
  return Found->second;
}

std::string ExpressionPrinter::freshName(std::string Wanted) {
  llvm::SmallVector<llvm::StringRef> Words;
  std::ranges::replace_if(
      Wanted, [](char C) { return !llvm::isAlnum(C); }, ' ');
  llvm::SplitString(Wanted, Words);
  std::string Stem = llvm::join(Words, "_");
  // What is not the user's own identifier may have come out as a keyword.
  if (Stem.empty() || llvm::isDigit(Stem[0]) || Stem == "this" ||
      (Words.size() == 1 && Stem != Wanted))
    Stem = "v_" + Stem;
  std::string Name = Stem;
  for (size_t Number = 2; !Taken.insert(Name).second;
       Number = Number < 9 ? Number + 1
                           : std::max(Number + 1, size_t(Taken.size())))
    Name = Stem + "_" + llvm::utostr(Number);
  return Name;
}

std::vector<std::string> ExpressionPrinter::names() const {
  std::vector<std::string> All;
  for (const llvm::StringRef Name : Taken.keys())
    if (!llvm::is_contained(reservedInKernels(), Name))
      All.push_back(Name.str());
  llvm::sort(All);
  return All;
}

std::string ExpressionPrinter::typeOf(Var V) const {
  const auto Found = Pointees.find(V);
  return Found == Pointees.end() ? spelling(V->Ty) : pointerTo(Found->second);
}

std::string ExpressionPrinter::declarator(Var V) {
  return typeOf(V) + (V->Ty.isAddress() ? "" : " ") + name(V);
}

std::string ExpressionPrinter::print(const Expr &E) { return visit(E).Text; }

std::string ExpressionPrinter::printAs(const std::string &TypeName,
                                       const Expr &E) {
  return E->Ty.isAddress() && TypeName != "void *" ? castOperand(TypeName, E)
                                                   : print(E);
}

std::string ExpressionPrinter::operand(const Expr &E, int Loosest) {
  const Printed P = visit(E);
  return P.Looseness > Loosest ? "(" + P.Text + ")" : P.Text;
}

std::string ExpressionPrinter::castOperand(const std::string &TypeName,
                                           const Expr &E) {
  if (E->Ty.isAddress() && pointerType(E) == TypeName)
    return operand(E, Prefix);
  return "(" + TypeName + ")" + operand(E, Prefix);
}

/// The C type of the text that visit() gives for an address.
std::string ExpressionPrinter::pointerType(const Expr &E) const {
  if (E->Kind == Op::Read)
    return typeOf(E->Name);
  if (E->Kind != Op::Advance && E->Kind != Op::Field)
    return "void *";
  const Path P(E);
  if (P.Root->Kind == Op::Read)
    if (const auto Found = Pointees.find(P.Root->Name);
        Found != Pointees.end() && P.isInUnitsOf(Found->second.Bytes))
      return pointerTo(Found->second);
  return "char *";
}

std::string ExpressionPrinter::subscript(const Path &P, std::int64_t Unit) {
  std::vector<std::string> Terms;
  const bool IsAlone = P.Steps.size() == 1 && P.Offset == 0;
  for (auto [Count, Bytes] : P.Steps) {
    // C widens an integer here by itself.
    if (Count->Kind == Op::Convert && Count->Operands[0]->Ty.isInteger() &&
        IndexType.holds(Count->Operands[0]->Ty) &&
        (IsAlone || Bytes != Unit || !Terms.empty()))
      Count = Expr(Count->Operands[0]);
    Terms.push_back(Bytes != Unit ? operand(Count, Prefix) + " * " +
                                        integerText(IndexType, Bytes / Unit)
                    : IsAlone     ? operand(Count, Sum)
                                  : operand(Count, Product));
  }
  if (P.Offset != 0 || Terms.empty())
    Terms.push_back(llvm::itostr(P.Offset / Unit));
  return llvm::join(Terms, " + ");
}

ExpressionPrinter::Printed ExpressionPrinter::address(const Expr &E) {
  const Path P(E);
  const std::string TypeName = pointerType(E);
  const std::int64_t Unit =
      TypeName == "char *" ? 1 : Pointees.at(P.Root->Name).Bytes;
  const std::string Count = subscript(P, Unit);
  return {castOperand(TypeName, P.Root) + " + " +
              (llvm::is_contained(Count, ' ') ? "(" + Count + ")" : Count),
          Sum};
}

bool ExpressionPrinter::isUntyped(Type Ty, const Reference *Source) const {
  return Kind == Flavour::Entry ||
         (Source && Source->IsUntyped && (Ty.Bytes > 1 || Ty == BoolType));
}

std::string ExpressionPrinter::store(const Stmt &Store) {
  const Type Ty = Store.value()->Ty;
  if (Ty.isVector() && Ty.Kind == Type::Bool)
    return store(acccc::store(Store.address(),
                              convert(bytesFor(Ty), Store.value()), nullptr));
  if (Kind == Flavour::Kernel && isUntyped(Ty, Store.Source.get()))
    return "acccc_store<" + spelling(Ty) + ">" + arguments(Store.Operands);
  return access(Ty, Store.address(), Store.Source.get()) + " = " +
         print(Store.value());
}

std::string ExpressionPrinter::access(Type Ty, const Expr &Address,
                                      const Reference *Source) {
  if (Ty.isVector() || isUntyped(Ty, Source))
    return "ACCCC_UNTYPED(" + spelling(Ty) + ", " + print(Address) + ")";
  const Path P(Address);
  if (!P.isInUnitsOf(Ty.Bytes))
    return "(*" + castOperand(pointerTo(Ty), Address) + ")";
  const std::string Root = castOperand(pointerTo(Ty), P.Root);
  return (Root.front() == '(' ? "(" + Root + ")" : Root) + "[" +
         subscript(P, Ty.Bytes) + "]";
}

std::string ExpressionPrinter::arguments(llvm::ArrayRef<Expr> Operands) {
  std::vector<std::string> Texts;
  for (const Expr &Operand : Operands)
    Texts.push_back(print(Operand));
  return "(" + llvm::join(Texts, ", ") + ")";
}

ExpressionPrinter::Printed ExpressionPrinter::infix(const Expr &E) {
  const InfixSpec &Spec =
      *std::ranges::find(Infixes, E->Kind, &InfixSpec::Kind);
  const Expr &X = E->Operands[0];
  const Expr &Y = E->Operands[1];
  const std::string Between = std::string(" ") + Spec.Text + " ";
  const std::string Cast = "(" + spelling(E->Ty) + ")";
  if (X->Ty.isAddress() && isComparison(E->Kind))
    return {castOperand("void *", X) + Between + castOperand("void *", Y),
            Relation};
  if (X->Ty.isAddress())
    return {Cast + "(" + castOperand("unsigned long", X) + Between +
                castOperand("unsigned long", Y) + ")",
            Prefix};
  // C would compute in int, where a product of two shorts can overflow.
  if (isNarrow(E->Ty) && Spec.Binds != Relation && Spec.Binds != Logical)
    return {Cast + "(" +
                (E->Ty.Kind == Type::Unsigned ? castOperand("unsigned", X)
                                              : operand(X, Prefix)) +
                Between + operand(Y, Prefix) + ")",
            Prefix};
  const int Right = Spec.Binds == Logical ? Relation
                    : Spec.Binds > Sum    ? Sum
                                          : Spec.Binds - 1;
  const bool Chains =
      Spec.Binds <= Sum || (Spec.Binds == Logical && X->Kind == E->Kind);
  return {operand(X, Chains ? Spec.Binds : Right) + Between + operand(Y, Right),
          Spec.Binds};
}

ExpressionPrinter::Printed ExpressionPrinter::invocation(const Expr &E) {
  if (E->Kind == Op::Runtime)
    return {E->Callee + arguments(E->Operands)};
  if (E->Kind == Op::Maths && E->Callee == "runs_on")
    return {"acccc_runs_on" + arguments(E->Operands)};
  if (E->Kind == Op::Maths) {
    // __builtin_sqrt sets errno, and so would keep its loop scalar.
    const bool IsRoot = E->Callee == "sqrt" || E->Callee == "sqrtf";
    const std::string Text = "__builtin_" +
                             (IsRoot ? "elementwise_sqrt" : E->Callee) +
                             arguments(E->Operands);
    if (E->Ty.isFloating())
      return {Text};
    return {"(" + spelling(E->Ty) + ")" + Text, Prefix};
  }
  const llvm::ArrayRef<Expr> Arguments =
      llvm::ArrayRef(E->Operands).drop_front();
  std::vector<std::string> Types;
  for (const Expr &Argument : Arguments)
    Types.push_back(spelling(Argument->Ty));
  return {"((" + spelling(E->Ty) + " (*)(" +
          (Types.empty() ? "void" : llvm::join(Types, ", ")) + "))" +
          operand(E->Operands[0], Prefix) + ")" + arguments(Arguments)};
}

ExpressionPrinter::Printed ExpressionPrinter::visit(const Expr &E) {
  if (Kind == Flavour::Kernel)
    if (std::optional<Printed> Own = visitInKernel(E))
      return std::move(*Own);
  if (std::optional<Printed> Own = visitVector(E))
    return std::move(*Own);
  const std::vector<Expr> &X = E->Operands;
  const std::string Narrowing =
      isNarrow(E->Ty) ? "(" + spelling(E->Ty) + ")" : "";
  switch (E->Kind) {
  case Op::Integer:
  case Op::Floating: {
    std::string Text = E->Kind == Op::Integer ? integerText(E->Ty, E->Value)
                                              : floatingText(E->Ty, E->Number);
    const bool HasPrefix = Text[0] == '-' || Text[0] == '(';
    return {std::move(Text), HasPrefix ? Prefix : Primary};
  }
  case Op::Read:
    return {name(E->Name)};
  case Op::Builtin:
    return {E->Callee};
  case Op::Text: {
    std::string Quoted = "\"";
    llvm::raw_string_ostream(Quoted).write_escaped(E->Callee);
    return {Quoted + "\""};
  }
  case Op::Load:
    return {access(E->Ty, X[0], E->Source.get())};
  case Op::Advance:
  case Op::Field:
    return address(E);
  case Op::Convert:
    if (E->Ty == BoolType)
      return {operand(X[0], Sum) + " != 0", Relation};
    if (X[0]->Ty.isAddress() && E->Ty.Bytes != 8)
      return {"(" + spelling(E->Ty) + ")" + castOperand("long", X[0]), Prefix};
    if (X[0]->Ty.Kind == Type::Complex && E->Ty.Kind != Type::Complex)
      return visit(convert(E->Ty, unary(Op::RealPart, X[0])));
    return {castOperand(spelling(E->Ty), X[0]), Prefix};
  case Op::Negate:
    return {Narrowing + "-" + operand(X[0], Primary), Prefix};
  case Op::Not:
    return {"!" + operand(X[0], Prefix), Prefix};
  case Op::BitNot:
    return {Narrowing + "~" + operand(X[0], Prefix), Prefix};
  case Op::RealPart:
    return {"__real__ " + operand(X[0], Primary), Prefix};
  case Op::ImagPart:
    return {"__imag__ " + operand(X[0], Primary), Prefix};
  case Op::MakeComplex:
    return {"__builtin_complex" + arguments(X)};
  case Op::Min:
  case Op::Max:
    if (isNarrow(E->Ty) || E->Ty.isAddress()) {
      const Type Wider = E->Ty.isAddress() ? IndexType : IntType;
      return visit(convert(
          E->Ty, binary(E->Kind, convert(Wider, X[0]), convert(Wider, X[1]))));
    }
    return {(E->Kind == Op::Min ? "__builtin_elementwise_min"
                                : "__builtin_elementwise_max") +
            arguments(X)};
  case Op::Select: {
    const auto Arm = [&](const Expr &A) {
      return A->Ty.isAddress() ? castOperand("void *", A) : operand(A, Logical);
    };
    return {operand(X[0], Logical) + " ? " + Arm(X[1]) + " : " + Arm(X[2]),
            Conditional};
  }
  case Op::Maths:
  case Op::PureCall:
  case Op::Runtime:
    return invocation(E);
  default:
    return infix(E);
  }
}

} // namespace acccc
