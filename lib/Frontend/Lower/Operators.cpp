// Unary and binary operators, and assignments.

#include "Frontend/Lower/Builder.h"

namespace acccc::lowering {
namespace {

using llvm::dyn_cast;

std::optional<Op> operatorOf(clang::BinaryOperatorKind Code) {
  static constexpr std::pair<clang::BinaryOperatorKind, Op> Operators[] = {
      {clang::BO_Add, Op::Add},        {clang::BO_Sub, Op::Sub},
      {clang::BO_Mul, Op::Mul},        {clang::BO_Div, Op::Div},
      {clang::BO_Rem, Op::Rem},        {clang::BO_Shl, Op::ShiftLeft},
      {clang::BO_Shr, Op::ShiftRight}, {clang::BO_And, Op::BitAnd},
      {clang::BO_Or, Op::BitOr},       {clang::BO_Xor, Op::BitXor},
      {clang::BO_LT, Op::Less},        {clang::BO_LE, Op::LessEqual},
      {clang::BO_GT, Op::Greater},     {clang::BO_GE, Op::GreaterEqual},
      {clang::BO_EQ, Op::Equal},       {clang::BO_NE, Op::NotEqual}};
  if (clang::BinaryOperator::isCompoundAssignmentOp(Code))
    Code = clang::BinaryOperator::getOpForCompoundAssignment(Code);
  for (const auto &[Theirs, Ours] : Operators)
    if (Theirs == Code)
      return Ours;
  return std::nullopt;
}

Type unsignedOf(Type Ty) { return {Type::Unsigned, Ty.Bytes}; }

} // namespace

Expr Builder::arithmetic(Op Kind, const Expr &X, const Expr &Y) {
  const clang::LangOptions &Language = Context.getLangOpts();
  const bool Wraps =
      Kind == Op::ShiftLeft
          ? Language.CPlusPlus || Language.isSignedOverflowDefined()
          : Language.isSignedOverflowDefined() &&
                (Kind == Op::Add || Kind == Op::Sub || Kind == Op::Mul);
  if (X->Ty.Kind != Type::Signed || !Wraps)
    return binary(Kind, X, Y);
  const Type Bits = unsignedOf(X->Ty);
  return convert(X->Ty, binary(Kind, convert(Bits, X),
                               Kind == Op::ShiftLeft ? Y : convert(Bits, Y)));
}

Expr Builder::unaryValue(const clang::UnaryOperator *Unary, Type Ty) {
  if (Unary->isIncrementDecrementOp()) {
    Expr Old;
    const Place Target =
        modify(Unary, true, Unary->isPostfix() ? &Old : nullptr);
    return Old ? Old : fetch(Target, Ty);
  }
  if (Unary->getOpcode() == clang::UO_AddrOf)
    return addressOf(place(Unary->getSubExpr()));
  Expr X = value(Unary->getSubExpr());
  const bool IsComplex = X->Ty.Kind == Type::Complex;
  switch (Unary->getOpcode()) {
  case clang::UO_Plus:
    return X;
  case clang::UO_Minus:
    if (X->Kind == Op::Floating)
      return floating(X->Ty, -X->Number);
    return X->Ty.isInteger() && Context.getLangOpts().isSignedOverflowDefined()
               ? arithmetic(Op::Sub, number(X->Ty, 0), X)
               : unary(Op::Negate, X);
  case clang::UO_Not:
    return IsComplex ? conjugate(X) : unary(Op::BitNot, X);
  case clang::UO_LNot:
    return unary(Op::Not, truthOf(X));
  case clang::UO_Real:
    return IsComplex ? unary(Op::RealPart, X) : X;
  case clang::UO_Imag:
    return IsComplex ? unary(Op::ImagPart, X) : number(Ty, 0);
  default:
    return nullptr;
  }
}

Expr conjugate(const Expr &Z) {
  return binary(Op::MakeComplex, unary(Op::RealPart, Z),
                unary(Op::Negate, unary(Op::ImagPart, Z)));
}

Expr Builder::binaryValue(const clang::BinaryOperator *Binary) {
  const clang::Expr *Right = Binary->getRHS();
  if (Binary->isAssignmentOp())
    return fetch(modify(Binary, true), typeOf(Binary->getType()));
  if (Binary->isCommaOp()) {
    discard(Binary->getLHS());
    return value(Right);
  }
  if (Binary->isLogicalOp()) {
    const bool IsAnd = Binary->getOpcode() == clang::BO_LAnd;
    return choose(
        condition(Binary->getLHS()),
        [&] { return IsAnd ? condition(Right) : boolean(true); },
        [&] { return IsAnd ? boolean(false) : condition(Right); });
  }
  const std::vector<Expr> Sides = valuesOf({Binary->getLHS(), Right});
  return operate(Binary, Sides[0], Sides[1]);
}

Expr Builder::operate(const clang::BinaryOperator *Binary, Expr X, Expr Y) {
  const std::optional<Op> Kind = operatorOf(Binary->getOpcode());
  const clang::LangOptions &Language = Context.getLangOpts();
  if (!Kind)
    refuseExpression(Binary);
  // The generated code is compiled with the options of the command line.
  if (X->Ty.isFloating() &&
      Binary->getFPFeaturesInEffect(Language) !=
          clang::FPOptions::defaultWithoutTrailingStorage(Language))
    refuse(Binary, "arithmetic under a floating-point pragma");
  // Each thread has its own flags, and idle lanes may raise them.
  if (X->Ty.isFloating() &&
      Binary->getFPFeaturesInEffect(Language).getExceptionMode() !=
          clang::LangOptions::FPE_Ignore)
    refuse(Binary, "arithmetic whose floating-point exceptions count");
  if (failed())
    return X;
  if (isComparison(*Kind)) {
    const Type Common =
        X->Ty.Kind == Type::Complex || X->Ty.isAddress() ? X->Ty : Y->Ty;
    return binary(*Kind, convertNumber(Common, X), convertNumber(Common, Y));
  }
  if (X->Ty.isAddress() || Y->Ty.isAddress())
    return pointerArithmetic(Binary, std::move(X), std::move(Y));
  return arithmetic(*Kind, X, Y);
}

/// The library's ordering classes hold one small number.
void Builder::initializeOrdering(const Place &To,
                                 const clang::BinaryOperator *Comparison) {
  const std::vector<Expr> Sides =
      valuesOf({Comparison->getLHS(), Comparison->getRHS()});
  if (failed())
    return;
  const clang::ComparisonCategoryInfo &Category =
      Context.CompCategories.getInfoForType(Comparison->getType());
  const clang::FieldDecl *Field = *Category.Record->field_begin();
  const auto Code = [&](const clang::ComparisonCategoryInfo::ValueInfo *Info) {
    return integer(typeOf(Field->getType()), Info->getIntValue().getExtValue());
  };
  const auto Holds = [&](Op Kind) { return binary(Kind, Sides[0], Sides[1]); };
  Expr Outcome = Code(Category.getEqualOrEquiv());
  if (Category.isPartial())
    Outcome = select(Holds(Op::Equal), Outcome, Code(Category.getUnordered()));
  Outcome = select(Holds(Op::Greater), Code(Category.getGreater()), Outcome);
  put(memberOf(To, Field),
      select(Holds(Op::Less), Code(Category.getLess()), Outcome));
}

Expr Builder::pointerArithmetic(const clang::BinaryOperator *Binary, Expr X,
                                Expr Y) {
  const clang::Expr *Pointer =
      X->Ty.isAddress() ? Binary->getLHS() : Binary->getRHS();
  const clang::QualType Element = Pointer->getType()->getPointeeType();
  if (!X->Ty.isAddress())
    std::swap(X, Y);
  const Expr Count = convert(IndexType, Y);
  if (Y->Ty.isAddress()) {
    const auto [Units, Bytes] = sizeOf(Element);
    return binary(Op::Div, binary(Op::Sub, convert(IndexType, X), Count),
                  binary(Op::Mul, Units, index(Bytes)));
  }
  const bool IsBackward = operatorOf(Binary->getOpcode()) == Op::Sub;
  return offsetBy(X, IsBackward ? unary(Op::Negate, Count) : Count, Element);
}

Expr Builder::stepped(const clang::UnaryOperator *Step, const Expr &Old) {
  if (Old->Ty.isAddress())
    return offsetBy(Old, index(Step->isIncrementOp() ? 1 : -1),
                    Step->getType()->getPointeeType());
  const Type Ty =
      Old->Ty.isInteger() && Old->Ty.Bytes < IntType.Bytes ? IntType : Old->Ty;
  if (Ty.Kind == Type::Complex)
    refuseExpression(Step);
  return convertNumber(Old->Ty,
                       arithmetic(Step->isIncrementOp() ? Op::Add : Op::Sub,
                                  convert(Ty, Old), number(Ty, 1)));
}

Place Builder::modify(const clang::Expr *E, bool IsResultUsed, Expr *Old) {
  const clang::Expr *Lvalue = syntax::targetOf(E);
  const auto *Binary = dyn_cast<clang::BinaryOperator>(E);
  if (!isScalar(Lvalue->getType())) {
    Place To = frozen(place(Lvalue));
    const Place From = frozen(objectValue(Binary->getRHS()));
    copy(To, &From, Lvalue->getType());
    return To;
  }
  const Type Ty = typeOf(Lvalue->getType());
  // The right side comes first.
  Expr New = Binary ? value(Binary->getRHS()) : nullptr;
  const size_t Mark = Current->size();
  Place Target = place(Lvalue);
  if (New)
    New = shield(New, Mark);
  if (IsResultUsed)
    Target = frozen(std::move(Target));
  if (failed())
    return Target;
  if (!Binary) {
    Expr Before = fetch(Target, Ty);
    if (Old)
      *Old = freeze(Before);
    New = stepped(llvm::cast<clang::UnaryOperator>(E), Before);
  } else if (const auto *Update = dyn_cast<clang::CompoundAssignOperator>(E)) {
    Type Working = typeOf(Update->getComputationLHSType());
    if (Working.Kind == Type::Complex && Ty.Kind != Type::Complex)
      Working = {Type::Real, std::uint8_t(Working.Bytes / 2)};
    New = operate(Update, convertNumber(Working, fetch(Target, Ty)), New);
  }
  put(Target, convertNumber(Ty, New));
  return Target;
}

} // namespace acccc::lowering
