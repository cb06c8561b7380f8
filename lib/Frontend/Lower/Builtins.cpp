// Calls whose meaning is known without a definition.

#include "Frontend/Lower/Builder.h"

namespace acccc::lowering {
namespace {

using llvm::dyn_cast;

/// The most bytes of a copy between objects of different types.
constexpr std::int64_t MostLooseBytes = 64;

bool isTwo(const Expr &E) {
  return E->Kind == Op::Convert && E->Ty.isFloating()
             ? isTwo(E->Operands[0])
             : isInteger(E, 2) || (E->Kind == Op::Floating && E->Number == 2);
}

bool isOneOf(llvm::StringRef Name,
             std::initializer_list<llvm::StringRef> Names) {
  return llvm::is_contained(Names, Name);
}

/// A `void *` argument before its conversion.
const clang::Expr *typedPointer(const clang::Expr *Argument) {
  for (;;) {
    const auto *Cast = dyn_cast<clang::CastExpr>(Argument->IgnoreParens());
    if (!Cast || !Cast->getSubExpr()->getType()->isPointerType() ||
        !Cast->getType()->isVoidPointerType())
      return Argument;
    Argument = Cast->getSubExpr();
  }
}

/// Whether an object has bytes that belong to none of its scalars.
bool isPadded(clang::QualType Ty, const clang::ASTContext &Context) {
  Ty = Context.getBaseElementType(Ty);
  const clang::RecordDecl *Record = Ty->getAsRecordDecl();
  if (!Record)
    return Ty->isFloatingType() &&
           Context.getTypeAlign(Ty) > Context.getTypeAlign(Context.DoubleTy);
  std::uint64_t Bits = 0;
  for (const clang::FieldDecl *Field : Record->fields()) {
    if (Field->isBitField() || isPadded(Field->getType(), Context))
      return true;
    Bits += Context.getTypeSize(Field->getType());
  }
  return Bits != Context.getTypeSize(Ty);
}

/// Bytes / Unit, if Bytes is visibly a multiple of it; else null.
Expr exactQuotient(const Expr &Bytes, std::int64_t Unit) {
  if (Unit == 0)
    return nullptr;
  if (Unit == 1)
    return Bytes;
  if (Bytes->Kind == Op::Integer)
    return Bytes->Value % Unit ? nullptr
                               : integer(Bytes->Ty, Bytes->Value / Unit);
  if (Bytes->Kind == Op::Mul)
    for (const unsigned Side : {0, 1})
      if (const Expr Rest = exactQuotient(Bytes->Operands[Side], Unit))
        return binary(Op::Mul, Rest, Bytes->Operands[1 - Side]);
  return nullptr;
}

} // namespace

/// For the calls that give an lvalue or nothing, and those whose value is not
/// wanted.
std::optional<Place> Builder::builtinCall(const clang::CallExpr *Call,
                                          const clang::FunctionDecl *F) {
  const llvm::StringRef Name = syntax::builtinName(F);
  if (isOneOf(Name, {"move", "move_if_noexcept", "forward", "forward_like",
                     "as_const"}))
    return place(Call->getArg(0));
  if (isOneOf(Name, {"assume", "unreachable"}))
    return Place();
  if (Name == "prefetch") {
    discard(Call->getArg(0));
    return Place();
  }
  if (Call->isPRValue() && isScalar(Call->getType()) && builtinValue(Call, F))
    return Place();
  return std::nullopt;
}

/// Null, with nothing emitted, if F is not known.
Expr Builder::builtinValue(const clang::CallExpr *Call,
                           const clang::FunctionDecl *F) {
  const llvm::StringRef Name = syntax::builtinName(F);
  const Arguments Values = syntax::argumentsOf(Call);
  // Each target's code has its own answer.
  if (F->isExternC() && F->getIdentifier() && F->getName() == "acc_on_device" &&
      Values.size() == 1 && !F->hasBody())
    return call(Op::Maths, IntType, "runs_on",
                {convert(IntType, valuesOf(Values).front())});
  if (Name.empty())
    return extremeOfList(Call, F);
  if (Name == "is_constant_evaluated")
    return boolean(false);
  if (Name == "constant_p")
    return boolean(Values[0]->isEvaluatable(Context));
  if (isOneOf(Name, {"addressof", "__addressof"}))
    return addressOf(place(Values[0]));
  if (isOneOf(Name, {"expect", "expect_with_probability", "unpredictable",
                     "assume_aligned", "launder"}))
    return valuesOf(Values).front();
  if (isOneOf(Name, {"memcpy", "memmove", "memset"}))
    return memoryCall(Call, Name);
  if (Name.starts_with("inf") || Name.starts_with("huge_val") ||
      Name.starts_with("nan"))
    return constantOf(Call, typeOf(Call->getType()));
  if (syntax::hasOutputs(Name))
    return mathsWithOutputs(Call, Name);
  if (Name != "complex" && !Facts.isMaths(F))
    return nullptr;
  const Type Ty = typeOf(Call->getType());
  std::vector<Expr> Operands = valuesOf(Values);
  if (failed() || Operands.empty())
    return number(Ty, 0);
  if (Name == "complex")
    return binary(Op::MakeComplex, Operands[0], Operands[1]);
  if (Operands[0]->Ty.Kind == Type::Complex) {
    if (Name.starts_with("creal") || Name.starts_with("cimag"))
      return unary(Name[1] == 'r' ? Op::RealPart : Op::ImagPart, Operands[0]);
    if (Name.starts_with("conj"))
      return conjugate(Operands[0]);
  }
  // As in Clang's own code. A vector version of pow takes 70 times as long.
  if (isOneOf(Name, {"pow", "powf", "powl"}) && isTwo(Operands[1])) {
    const Expr X = read(holding(Operands[0]).Scalar);
    return rounded(binary(Op::Mul, X, X));
  }
  return call(Op::Maths, Ty, Name.str(), std::move(Operands));
}

/// Each is put in terms of functions that only give a value.
Expr Builder::mathsWithOutputs(const clang::CallExpr *Call,
                               llvm::StringRef Name) {
  std::vector<Expr> Operands = valuesOf(syntax::argumentsOf(Call));
  for (Expr &Operand : Operands)
    Operand = read(holding(Operand).Scalar);
  if (failed())
    return Operands[0];
  const Expr &X = Operands[0];
  const char *Suffix = X->Ty == DoubleType  ? ""
                       : X->Ty == FloatType ? "f"
                                            : "l";
  const auto Maths = [&](const std::string &Stem, std::vector<Expr> Values) {
    return call(Op::Maths, Stem == "ilogb" ? IntType : X->Ty, Stem + Suffix,
                std::move(Values));
  };
  const auto Holds = [&](const char *Test) {
    return truthOf(call(Op::Maths, IntType, Test, {X}));
  };
  const auto Output = [&](unsigned N, const Expr &V) {
    Expr Held = read(holding(V).Scalar);
    put({.Address = Operands[N], .Source = describe(Call->getArg(N))}, Held);
    return Held;
  };
  if (Name.starts_with("sincos")) {
    Output(1, Maths("sin", {X}));
    return Output(2, Maths("cos", {X}));
  }
  if (Name.starts_with("modf")) {
    const Expr Rest = binary(Op::Sub, X, Output(1, Maths("trunc", {X})));
    return Maths("copysign",
                 {select(Holds("isinf"), number(X->Ty, 0), Rest), X});
  }
  const Expr Exponent =
      Output(1, select(binary(Op::And, Holds("isfinite"), truthOf(X)),
                       binary(Op::Add, Maths("ilogb", {X}), number(IntType, 1)),
                       number(IntType, 0)));
  return Maths("ldexp", {X, unary(Op::Negate, Exponent)});
}

void Builder::copyElements(const Place &To, const Place *From,
                           clang::QualType Element, const Expr &Count,
                           bool MayOverlap) {
  const auto CopyAt = [&](const Expr &At) {
    const Place Source = From ? elementOf(*From, Element, At) : Place();
    copy(elementOf(To, Element, At), From ? &Source : nullptr, Element);
  };
  if (!MayOverlap)
    return repeat(Count, CopyAt);
  const Expr Final = binary(Op::Sub, Count, index(1));
  Block Upwards = collect([&] { repeat(Count, CopyAt); });
  Block Downwards = collect([&] {
    repeat(Count, [&](const Expr &At) { CopyAt(binary(Op::Sub, Final, At)); });
  });
  emit(ifThen(binary(Op::LessEqual, To.Address, From->Address),
              std::move(Upwards), std::move(Downwards)));
}

/// A copy, or a memset with zero, of whole elements; or a memcpy of a few
/// bytes.
Expr Builder::memoryCall(const clang::CallExpr *Call, llvm::StringRef Name) {
  const bool IsCopy = Name != "memset";
  const std::vector<Expr> Operands = valuesOf(syntax::argumentsOf(Call));
  if (failed())
    return Operands[0];
  const auto Side = [&](unsigned N) {
    // The library copies elements this way; a user may be copying bytes.
    return Place{
        .Address = freeze(Operands[N]),
        .Source = describe(typedPointer(Call->getArg(N)), !frame().UserCall)};
  };
  const auto ElementOf = [&](unsigned N) {
    return Context.getBaseElementType(
        typedPointer(Call->getArg(N))->getType()->getPointeeType());
  };
  clang::QualType Element = ElementOf(0);
  const bool IsTyped =
      IsCopy ? clang::ASTContext::hasSameUnqualifiedType(Element, ElementOf(1))
             : isInteger(Operands[1], 0);
  if (bytesOf(Element) != 0 && isPadded(Element, Context))
    Element = Context.UnsignedCharTy;
  const Expr Count =
      IsTyped ? exactQuotient(Operands[2], bytesOf(Element)) : nullptr;
  const Place To = Side(0);
  const Place From = IsCopy ? Side(1) : Place();
  if (Count && (Name != "memmove" || isScalar(Element))) {
    copyElements(To, IsCopy ? &From : nullptr, Element,
                 freeze(convert(IndexType, Count)), Name == "memmove");
  } else if (Name == "memcpy" && Operands[2]->Kind == Op::Integer &&
             Operands[2]->Value <= MostLooseBytes) {
    const auto AlignmentOf = [&](unsigned N) {
      return bytesOf(ElementOf(N))
                 ? Context.getTypeAlignInChars(ElementOf(N)).getQuantity()
                 : 1;
    };
    copyBytes(To, &From, std::int64_t(Operands[2]->Value),
              std::min(AlignmentOf(0), AlignmentOf(1)));
  } else if (Task) {
    const Place Source = IsCopy ? From : unknownPlace();
    copyElements(To, &Source, Context.UnsignedCharTy,
                 freeze(convert(IndexType, Operands[2])), Name == "memmove");
  } else {
    refuseCall(Call, Call->getDirectCallee());
  }
  return To.Address;
}

/// `std::min({...})` or `std::max({...})` of numbers, in which the first of
/// equals wins. The library's search through addresses would hide a reduction.
Expr Builder::extremeOfList(const clang::CallExpr *Call,
                            const clang::FunctionDecl *F) {
  if (!F->isInStdNamespace() || !F->getIdentifier() ||
      !isOneOf(F->getName(), {"min", "max"}) || Call->getNumArgs() != 1 ||
      !Call->getType()->isRealType() || Call->getType()->isEnumeralType())
    return nullptr;
  const auto *Wrapper = dyn_cast<clang::CXXStdInitializerListExpr>(
      Call->getArg(0)->IgnoreImplicit());
  const auto *List = Wrapper ? dyn_cast<clang::InitListExpr>(
                                   Wrapper->getSubExpr()->IgnoreImplicit())
                             : nullptr;
  if (!List || List->getNumInits() == 0)
    return nullptr;
  Expr Best;
  for (const Expr &Operand : valuesOf(List->inits())) {
    const Expr Next = read(holding(Operand).Scalar);
    if (!Best) {
      Best = Next;
      continue;
    }
    const Expr IsBetter = F->getName() == "max" ? binary(Op::Less, Best, Next)
                                                : binary(Op::Less, Next, Best);
    Best = read(holding(select(IsBetter, Next, Best)).Scalar);
  }
  return Best;
}

} // namespace acccc::lowering
