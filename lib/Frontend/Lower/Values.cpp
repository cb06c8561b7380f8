// Scalar rvalues other than operators and calls.

#include "Frontend/Lower/Builder.h"

#include "llvm/ADT/SmallString.h"

#include <cstdlib>

namespace acccc::lowering {
namespace {

using llvm::dyn_cast;
using llvm::isa;

Expr modelOfReal(const llvm::APFloat &Number, Type Ty) {
  if (Number.isNaN() && !Number.bitwiseIsEqual(llvm::APFloat::getQNaN(
                            Number.getSemantics(), Number.isNegative())))
    return nullptr;
  // Hexadecimal digits are exact.
  std::array<char, 64> Digits{};
  Number.convertToHexString(Digits.data(), 0, false,
                            llvm::APFloat::rmNearestTiesToEven);
  return floating(Ty, std::strtold(Digits.data(), nullptr));
}

Type partOf(Type Complex) {
  return {Type::Real, std::uint8_t(Complex.Bytes / 2)};
}

std::string descriptionOf(const clang::Expr *E) {
  if (isa<clang::CXXNewExpr, clang::CXXDeleteExpr>(E))
    return "an allocation";
  if (isa<clang::AtomicExpr>(E))
    return "an atomic operation";
  if (isa<clang::StringLiteral, clang::PredefinedExpr>(E))
    return "a string";
  return "";
}

} // namespace

Expr modelOf(const clang::APValue &Value, Type Ty) {
  if (Value.isInt() && Ty.isDiscrete() && Value.getInt().getBitWidth() <= 64)
    return integer(Ty, Value.getInt().isSigned()
                           ? Wide(Value.getInt().getSExtValue())
                           : Wide(Value.getInt().getZExtValue()));
  if (Value.isFloat() && Ty.Kind == Type::Real)
    return modelOfReal(Value.getFloat(), Ty);
  if (Value.isLValue() && Value.isNullPointer() && Ty.isAddress())
    return integer(Ty, Value.getLValueOffset().getQuantity());
  if (!Value.isComplexFloat() || Ty.Kind != Type::Complex)
    return nullptr;
  const Expr Real = modelOfReal(Value.getComplexFloatReal(), partOf(Ty));
  const Expr Imaginary = modelOfReal(Value.getComplexFloatImag(), partOf(Ty));
  return Real && Imaginary ? binary(Op::MakeComplex, Real, Imaginary) : nullptr;
}

Expr truthOf(const Expr &V) {
  if (V->Ty == BoolType)
    return V;
  if (V->Kind == Op::Convert && V->Operands[0]->Ty == BoolType)
    return V->Operands[0];
  if (V->Ty.Kind == Type::Complex)
    return binary(Op::Or, truthOf(unary(Op::RealPart, V)),
                  truthOf(unary(Op::ImagPart, V)));
  return binary(Op::NotEqual, V, number(V->Ty, 0));
}

Expr convertNumber(Type Ty, const Expr &V) {
  if (Ty == BoolType)
    return truthOf(V);
  const bool WasComplex = V->Ty.Kind == Type::Complex;
  if (WasComplex && Ty.Kind != Type::Complex)
    return convert(Ty, unary(Op::RealPart, V));
  if (!WasComplex && Ty.Kind == Type::Complex)
    return binary(Op::MakeComplex, convertNumber(partOf(Ty), V),
                  floating(partOf(Ty), 0));
  // Every real type holds a number this small.
  constexpr Wide Exact = 1 << 24;
  if (V->Kind == Op::Integer && Ty.Kind == Type::Real && -Exact <= V->Value &&
      V->Value <= Exact)
    return floating(Ty, int(V->Value));
  if (Ty.isAddress() && V->Ty.isInteger())
    return convert(Ty, convert(IndexType, V));
  return convert(Ty, V);
}

void Builder::refuseExpression(const clang::Expr *E) {
  if (isa<clang::CXXThrowExpr>(E))
    return refuse(RemarkKind::EarlyExit, "", E, "throw");
  const std::string Known = descriptionOf(E);
  refuse(E, Known.empty() ? "the expression " + syntax::textOf(E, Context)
                          : Known);
}

Expr Builder::value(const clang::Expr *E) {
  E = syntax::unwrapped(E);
  if (isa<clang::CXXThrowExpr>(E))
    refuseExpression(E);
  const Type Ty = typeOf(E->getType());
  Expr V;
  if (admit(E))
    V = E->isGLValue() ? contentOf(E, Ty) : compute(E, Ty);
  if (!V)
    refuseExpression(E);
  return failed() ? number(Ty, 0) : convertNumber(Ty, V);
}

Expr Builder::condition(const clang::Expr *E) { return truthOf(value(E)); }

std::vector<Expr> Builder::valuesOf(Arguments Values) {
  std::vector<Expr> Results;
  std::vector<size_t> Marks;
  for (const clang::Expr *E : Values) {
    Results.push_back(value(E));
    Marks.push_back(Current->size());
  }
  // From the last, so that an insertion does not move the marks still to come.
  for (size_t At = Results.size(); At-- > 0;)
    Results[At] = shield(Results[At], Marks[At]);
  return Results;
}

void Builder::discard(const clang::Expr *E) {
  E = syntax::unwrapped(E);
  if (!admit(E))
    return;
  const auto *Cast = dyn_cast<clang::CastExpr>(E);
  const auto *Binary = dyn_cast<clang::BinaryOperator>(E);
  const auto *Choice = dyn_cast<clang::ConditionalOperator>(E);
  const auto *Call = dyn_cast<clang::CallExpr>(E);
  if (syntax::targetOf(E)) {
    modify(E, false);
  } else if (Cast && Cast->getCastKind() == clang::CK_ToVoid) {
    discard(Cast->getSubExpr());
  } else if (Binary && Binary->isCommaOp()) {
    discard(Binary->getLHS());
    discard(Binary->getRHS());
  } else if (Choice) {
    const Expr Test = condition(Choice->getCond());
    Block Then = collectBranch([&] { discard(Choice->getTrueExpr()); });
    Block Else = collectBranch([&] { discard(Choice->getFalseExpr()); });
    emit(ifThen(Test, std::move(Then), std::move(Else)));
  } else if (Call && (isScalar(E->getType()) || E->isGLValue())) {
    callResult(Call);
  } else if (const auto *Inner = dyn_cast<clang::StmtExpr>(E);
             Inner && isScalar(E->getType())) {
    statement(Inner->getSubStmt());
  } else if (E->getType()->isVoidType()) {
    if (!isa<clang::CXXScalarValueInitExpr>(E))
      refuseExpression(E);
  } else if (E->isGLValue() || !isScalar(E->getType())) {
    place(E);
  } else {
    value(E);
  }
}

/// Null if E is no constant.
Expr Builder::constantOf(const clang::Expr *E, Type Ty) {
  clang::Expr::EvalResult Evaluated;
  return E->EvaluateAsRValue(Evaluated, Context) && !Evaluated.HasSideEffects
             ? modelOf(Evaluated.Val, Ty)
             : nullptr;
}

Expr Builder::contentOf(const clang::Expr *E, Type Ty) {
  const auto *Name = dyn_cast<clang::DeclRefExpr>(E);
  const auto *Member = dyn_cast<clang::MemberExpr>(E);
  const clang::VarDecl *V = syntax::variableOf(Name);
  if ((V && !isa<clang::ParmVarDecl>(V) && E->getType().isConstQualified()) ||
      (Member && isa<clang::VarDecl>(Member->getMemberDecl())))
    if (Expr Constant = constantOf(E, Ty))
      return Constant;
  if (const auto *Choice = dyn_cast<clang::AbstractConditionalOperator>(E))
    return rounded(choiceValue(Choice));
  if (const auto *Cast = dyn_cast<clang::CastExpr>(E);
      Cast && Cast->getCastKind() == clang::CK_NoOp)
    return value(Cast->getSubExpr());
  return fetch(place(E), Ty);
}

/// V as it comes back from memory: never a product that could yet be fused.
Expr Builder::rounded(const Expr &V) {
  return V->Ty.isFloating() && (V->Kind == Op::Mul || V->Kind == Op::Negate)
             ? read(holding(V).Scalar)
             : V;
}

/// Null if the model has nothing for E.
Expr Builder::compute(const clang::Expr *E, Type Ty) {
  if (const auto *Cast = dyn_cast<clang::CastExpr>(E))
    return castValue(Cast, Ty);
  if (const auto *Binary = dyn_cast<clang::BinaryOperator>(E))
    return binaryValue(Binary);
  if (const auto *Unary = dyn_cast<clang::UnaryOperator>(E))
    return unaryValue(Unary, Ty);
  if (const auto *Call = dyn_cast<clang::CallExpr>(E))
    return callValue(Call, Ty);
  if (const auto *Choice = dyn_cast<clang::AbstractConditionalOperator>(E))
    return choiceValue(Choice);
  if (isa<clang::CXXThisExpr>(E))
    return thisValue();
  if (isa<clang::ArrayInitIndexExpr>(E))
    return ArrayIndex;
  if (isa<clang::OpaqueValueExpr>(E) ||
      (isa<clang::MemberExpr>(E) &&
       isa<clang::FieldDecl>(
           llvm::cast<clang::MemberExpr>(E)->getMemberDecl())))
    return fetch(place(E), Ty);
  if (const auto *Inner = dyn_cast<clang::StmtExpr>(E)) {
    const Place Value{.Scalar = newTemporary("t", Ty)};
    statementExpression(Inner, Value);
    return fetch(Value, Ty);
  }
  if (const auto *Default = dyn_cast<clang::CXXDefaultInitExpr>(E)) {
    Expr V;
    withAggregateAsThis([&] { V = value(Default->getExpr()); });
    return V;
  }
  if (const auto *List = dyn_cast<clang::InitListExpr>(E)) {
    const std::vector<Expr> Parts = valuesOf(List->inits());
    if (Parts.size() == 2 && Ty.Kind == Type::Complex && !failed())
      return binary(Op::MakeComplex, Parts[0], Parts[1]);
    return Parts.empty() ? number(Ty, 0) : Parts[0];
  }
  if (const auto *Literal = dyn_cast<clang::CompoundLiteralExpr>(E))
    return rounded(value(Literal->getInitializer()));
  if (const auto *Size = dyn_cast<clang::UnaryExprOrTypeTraitExpr>(E);
      Size && Size->getKind() == clang::UETT_SizeOf &&
      Size->getTypeOfArgument()->isVariableArrayType()) {
    if (Size->isArgumentType())
      captureExtents(Size->getArgumentType());
    else
      discard(Size->getArgumentExpr());
    const auto [Count, Bytes] = sizeOf(Size->getTypeOfArgument());
    return binary(Op::Mul, Count, index(Bytes));
  }
  // A source location depends on the caller, and #embed is many values.
  return isa<clang::SourceLocExpr, clang::EmbedExpr>(E) ? nullptr
                                                        : constantOf(E, Ty);
}

Expr Builder::castValue(const clang::CastExpr *Cast, Type Ty) {
  const clang::Expr *Operand = Cast->getSubExpr();
  if (isa<clang::ExplicitCastExpr>(Cast))
    captureExtents(Cast->getType());
  switch (Cast->getCastKind()) {
  case clang::CK_ArrayToPointerDecay:
    return addressOf(place(Operand));
  case clang::CK_NullToPointer:
    if (Operand->HasSideEffects(Context))
      discard(Operand);
    return number(Ty, 0);
  case clang::CK_DerivedToBase:
  case clang::CK_UncheckedDerivedToBase:
  case clang::CK_BaseToDerived: {
    const Expr Address = value(Operand);
    const std::int64_t Offset = offsetOfBase(Cast);
    if (Offset == 0 || Cast->getCastKind() == clang::CK_UncheckedDerivedToBase)
      return field(Address, Offset);
    return select(truthOf(Address), field(Address, Offset), Address);
  }
  case clang::CK_LValueToRValueBitCast:
    return fetch(untyped(place(Operand)), Ty);
  case clang::CK_FunctionToPointerDecay: {
    const clang::FunctionDecl *F = functionBehind(Operand);
    return F ? functionAddress(F) : nullptr;
  }
  case clang::CK_Dynamic:
  case clang::CK_BuiltinFnToFnPtr:
    return nullptr;
  case clang::CK_BooleanToSignedIntegral:
    return unary(Op::Negate, convert(Ty, value(Operand)));
  default: // The types on both sides say the rest.
    return value(Operand);
  }
}

/// Only the chosen side's effects happen.
Expr Builder::choose(const Expr &Test, llvm::function_ref<Expr()> Then,
                     llvm::function_ref<Expr()> Else) {
  if (Test->Kind == Op::Integer)
    return Test->Value ? Then() : Else();
  Expr X;
  Expr Y;
  Block ThenEffects = collectBranch([&] { X = Then(); });
  Block ElseEffects = collectBranch([&] { Y = Else(); });
  if (failed())
    return X;
  if (ThenEffects.empty() && ElseEffects.empty())
    return chooseValue(Test, X, Y);
  const Var Chosen = newTemporary("chosen", X->Ty);
  ThenEffects.push_back(assign(Chosen, X, Here));
  ElseEffects.push_back(assign(Chosen, Y, Here));
  emit(ifThen(Test, std::move(ThenEffects), std::move(ElseEffects)));
  return read(Chosen);
}

Expr Builder::choiceValue(const clang::AbstractConditionalOperator *Choice) {
  if (const auto *Short = dyn_cast<clang::BinaryConditionalOperator>(Choice)) {
    const Place Common = holding(value(Short->getCommon()));
    frame().Opaque[Short->getOpaqueValue()] = Common;
  }
  return choose(
      condition(Choice->getCond()),
      [&] { return value(Choice->getTrueExpr()); },
      [&] { return value(Choice->getFalseExpr()); });
}

void Builder::statementExpression(const clang::StmtExpr *E, const Place &Into) {
  const clang::CompoundStmt *Body = E->getSubStmt();
  const auto *Value = dyn_cast<clang::Expr>(Body->body_back());
  if (!Value)
    return refuseExpression(E);
  withLifetime(false, [&] {
    sequence({Body->body_begin(), Body->size() - 1});
    withLifetime(true, [&] { initialize(Into, Value); });
  });
}

std::pair<Expr, std::int64_t> Builder::sizeOf(clang::QualType Ty) {
  Expr Count = index(1);
  for (; const auto *Array = Context.getAsVariableArrayType(Ty);
       Ty = Array->getElementType())
    Count = binary(Op::Mul, Count, extentOf(Array));
  return {Count, Ty->isVoidType() || Ty->isFunctionType() ? 1 : bytesOf(Ty)};
}

Expr Builder::offsetBy(Expr Address, const Expr &Count,
                       clang::QualType Element) {
  const auto [Units, Bytes] = sizeOf(Element);
  if (Bytes == 0)
    return Address;
  return advance(std::move(Address),
                 binary(Op::Mul, convert(IndexType, Count), Units), Bytes);
}

} // namespace acccc::lowering
