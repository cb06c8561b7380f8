// Lvalues.

#include "Frontend/Lower/Builder.h"

#include "clang/AST/Attr.h"
#include "clang/AST/RecordLayout.h"
#include "clang/Basic/TargetInfo.h"

namespace acccc::lowering {

using llvm::dyn_cast;
using llvm::isa;

Place Builder::place(const clang::Expr *E) {
  E = syntax::unwrapped(E);
  if (E->getType().isVolatileQualified())
    refuse(E, "a volatile access to " + syntax::textOf(E, Context));
  Place P;
  if (admit(E))
    P = E->isGLValue() || isa<clang::MemberExpr, clang::OpaqueValueExpr>(E)
            ? locate(E)
            : temporary(E);
  if (failed())
    return placeAt(integer(AddressType, 0), "");
  if (!P.Scalar && !P.Source)
    P.Source = describe(E);
  return P;
}

/// Leaves Source null, unless the lvalue is better known by another name.
Place Builder::locate(const clang::Expr *E) {
  if (const auto *Name = dyn_cast<clang::DeclRefExpr>(E))
    return locateName(Name->getDecl(), Name);
  if (const auto *Element = dyn_cast<clang::ArraySubscriptExpr>(E))
    return locateElement(Element);
  if (const auto *Member = dyn_cast<clang::MemberExpr>(E))
    return locateMember(Member);
  if (const auto *Text = dyn_cast<clang::StringLiteral>(E))
    return outerText(Text);
  if (syntax::targetOf(E))
    return modify(E, true);
  if (const auto *Unary = dyn_cast<clang::UnaryOperator>(E))
    return locateUnary(Unary);
  if (const auto *Cast = dyn_cast<clang::CastExpr>(E))
    return locateCast(Cast);
  if (const auto *Call = dyn_cast<clang::CallExpr>(E))
    return {.Address = addressOf(callResult(Call))};
  if (const auto *Choice = dyn_cast<clang::ConditionalOperator>(E))
    return locateChoice(Choice);
  if (const auto *Made = dyn_cast<clang::MaterializeTemporaryExpr>(E);
      Made && Made->getStorageDuration() != clang::SD_Static)
    return temporary(Made->getSubExpr(),
                     Made->getStorageDuration() == clang::SD_Automatic);
  if (const auto *Literal = dyn_cast<clang::CompoundLiteralExpr>(E))
    return temporary(Literal->getInitializer(), true);
  if (const auto *Opaque = dyn_cast<clang::OpaqueValueExpr>(E);
      Opaque && frame().Opaque.contains(Opaque))
    return frame().Opaque[Opaque];
  if (const auto *Default = dyn_cast<clang::CXXDefaultInitExpr>(E)) {
    Place P;
    withAggregateAsThis([&] { P = place(Default->getExpr()); });
    return P;
  }
  if (const auto *Constant = dyn_cast<clang::ConstantExpr>(E))
    return place(Constant->getSubExpr());
  if (const auto *Comma = dyn_cast<clang::BinaryOperator>(E);
      Comma && Comma->isCommaOp()) {
    discard(Comma->getLHS());
    return place(Comma->getRHS());
  }
  refuseExpression(E);
  return {};
}

Place Builder::locateName(const clang::ValueDecl *D, const clang::Expr *Use) {
  Place P;
  const auto *Part = dyn_cast<clang::BindingDecl>(D);
  if (const auto Found = frame().Locals.find(D); Found != frame().Locals.end())
    P = Found->second;
  else if (Part && frame().Locals.contains(Part->getDecomposedDecl()))
    P = place(Part->getBinding());
  else if (const clang::FieldDecl *Capture = captureOf(D);
           Capture && !isCaptureAtHand(D, Capture))
    P = referentOf(frame().Self, Capture);
  else
    P = outerPlace(inTask(D), Use);
  if (!isInlining() || !D->getType()->isReferenceType() ||
      !isa<clang::ParmVarDecl>(D))
    P.Source = P.Source && P.Source->IsUntyped ? P.Source : nullptr;
  return P;
}

/// The member of an inlined lambda's closure for D, or with null for `this`.
const clang::FieldDecl *Builder::captureOf(const clang::ValueDecl *D) {
  const auto *Method = dyn_cast<clang::CXXMethodDecl>(frame().Function);
  if (!isInlining() || !Method || !Method->getParent()->isLambda())
    return nullptr;
  llvm::DenseMap<const clang::ValueDecl *, clang::FieldDecl *> Fields;
  clang::FieldDecl *This = nullptr;
  Method->getParent()->getCaptureFields(Fields, This);
  return D ? Fields.lookup(D) : This;
}

/// Whether the closure's reference to D is sure to lead to the D that the
/// region can name. The name tells the analysis more than a loaded address
/// does.
bool Builder::isCaptureAtHand(const clang::ValueDecl *D,
                              const clang::FieldDecl *Capture) {
  const Expr &Closure = frame().Self.Address;
  // In a task, the name may be that of a copy.
  return !Task && Capture->getType()->isReferenceType() &&
         Closure->Kind == Op::Read && OwnClosures.contains(Closure->Name) &&
         Frames.front().Index->declares(D) && !spellingOf(D, nullptr).empty();
}

Expr Builder::thisValue() {
  if (frame().DefaultThis)
    return frame().DefaultThis;
  if (!isInlining())
    return outerThis();
  const clang::FieldDecl *Capture = captureOf(nullptr);
  if (!Capture)
    return addressOf(frame().Self);
  const Place Member = memberOf(frame().Self, Capture);
  return Capture->getType()->isPointerType() ? fetch(Member, AddressType)
                                             : Member.Address;
}

Place Builder::locateMember(const clang::MemberExpr *Member) {
  const clang::Expr *Base = Member->getBase();
  const auto *Field = dyn_cast<clang::FieldDecl>(Member->getMemberDecl());
  if (!Field) {
    if (Base->HasSideEffects(Context))
      discard(Base);
    return locateName(Member->getMemberDecl(), Member);
  }
  Place Record =
      Member->isArrow() ? Place{.Address = value(Base)} : place(Base);
  if (!Record.Source)
    Record.Source = describe(Base);
  Place P = referentOf(Record, Field);
  P.Source = describe(Member, P.Source->IsUntyped);
  return P;
}

bool isPacked(const clang::FieldDecl *Field) {
  const clang::RecordDecl *Parent = Field->getParent();
  const auto *Limit = Parent->getAttr<clang::MaxFieldAlignmentAttr>();
  const clang::ASTContext &Context = Field->getASTContext();
  const unsigned Bits =
      Limit ? Limit->getAlignment() : Context.getLangOpts().PackStruct * 8;
  return Parent->hasAttr<clang::PackedAttr>() ||
         Field->hasAttr<clang::PackedAttr>() ||
         (Bits != 0 && Bits < Context.getTypeAlign(Field->getType()));
}

Place Builder::memberOf(const Place &Record, const clang::FieldDecl *Field) {
  const std::uint64_t Bits = Context.getFieldOffset(Field);
  Place Member = Record;
  Member.Address = field(addressOf(Record), std::int64_t(Bits / 8));
  if (Field->isBitField()) {
    Member.Bits = {unsigned(Bits % 8), Field->getBitWidthValue()};
    if (Context.getTargetInfo().isBigEndian() ||
        Field->getBitWidthValue() > Context.getTypeSize(Field->getType()))
      refuse(Statement, "the bit-field " + Field->getNameAsString());
  }
  // An untyped access need not be aligned.
  return Field->getParent()->isUnion() || Member.Bits || isPacked(Field)
             ? untyped(std::move(Member))
             : Member;
}

/// The member itself, unless it is a reference.
Place Builder::referentOf(const Place &Record, const clang::FieldDecl *Field) {
  Place Member = memberOf(Record, Field);
  if (Field->getType()->isReferenceType())
    Member.Address = fetch(Member, AddressType);
  return Member;
}

Place Builder::locateElement(const clang::ArraySubscriptExpr *Element) {
  if (!Element->getBase()->getType()->isPointerType()) {
    refuseExpression(Element);
    return {};
  }
  const std::vector<Expr> Sides =
      valuesOf({Element->getLHS(), Element->getRHS()});
  const bool IsUsual = Element->getBase() == Element->getLHS();
  if (failed())
    return {};
  return {.Address =
              offsetBy(Sides[!IsUsual], Sides[IsUsual], Element->getType())};
}

Place Builder::locateUnary(const clang::UnaryOperator *Unary) {
  if (Unary->getOpcode() == clang::UO_Deref)
    return {.Address = value(Unary->getSubExpr())};
  Place Whole = place(Unary->getSubExpr());
  const bool IsImaginary = Unary->getOpcode() == clang::UO_Imag;
  if (typeOf(Unary->getSubExpr()->getType()).Kind != Type::Complex)
    refuseExpression(Unary);
  else if (Whole.Scalar)
    Whole.Part = IsImaginary ? Op::ImagPart : Op::RealPart;
  else
    Whole.Address =
        field(Whole.Address, IsImaginary ? bytesOf(Unary->getType()) : 0);
  return Whole;
}

Place Builder::locateCast(const clang::CastExpr *Cast) {
  Place P = place(Cast->getSubExpr());
  switch (Cast->getCastKind()) {
  case clang::CK_NoOp:
  case clang::CK_UserDefinedConversion:
  case clang::CK_ConstructorConversion:
    break;
  case clang::CK_LValueBitCast:
    P.Address = addressOf(P);
    return untyped(std::move(P));
  case clang::CK_DerivedToBase:
  case clang::CK_UncheckedDerivedToBase:
  case clang::CK_BaseToDerived:
    P.Address = field(addressOf(P), offsetOfBase(Cast));
    break;
  default:
    refuseExpression(Cast);
  }
  return P;
}

/// The bytes that a cast within a class hierarchy adds to an address.
std::int64_t Builder::offsetOfBase(const clang::CastExpr *Cast) {
  const bool IsDownward = Cast->getCastKind() == clang::CK_BaseToDerived;
  clang::QualType Derived = (IsDownward ? Cast : Cast->getSubExpr())->getType();
  if (Derived->isPointerType())
    Derived = Derived->getPointeeType();
  std::int64_t Offset = 0;
  for (const clang::CXXBaseSpecifier *Step : Cast->path()) {
    if (Step->isVirtual()) {
      refuse(Cast, "a virtual base class");
      return 0;
    }
    Offset += Context.getASTRecordLayout(Derived->getAsCXXRecordDecl())
                  .getBaseClassOffset(Step->getType()->getAsCXXRecordDecl())
                  .getQuantity();
    Derived = Step->getType();
  }
  return IsDownward ? -Offset : Offset;
}

Place Builder::locateChoice(const clang::ConditionalOperator *Choice) {
  const Expr Test = condition(Choice->getCond());
  const Var Chosen = newTemporary("chosen", AddressType);
  bool IsUntyped = false;
  const auto Arm = [&](const clang::Expr *E) {
    return collectBranch([&] {
      const Place P = place(E);
      emit(assign(Chosen, addressOf(P)));
      IsUntyped |= P.Source && P.Source->IsUntyped;
    });
  };
  Block Then = Arm(Choice->getTrueExpr());
  Block Else = Arm(Choice->getFalseExpr());
  emit(ifThen(Test, std::move(Then), std::move(Else)));
  return {.Address = read(Chosen), .Source = describe(Choice, IsUntyped)};
}

/// A new object with E's value, which lasts to the end of the full expression
/// or, if extended, of the block.
Place Builder::temporary(const clang::Expr *E, bool IsExtended) {
  Lifetime &Owner = lifetimeFor(!IsExtended);
  if (IsExtended && &Owner == &Lifetimes.front() &&
      !Context.getLangOpts().CPlusPlus)
    refuse(E, "a compound literal that outlives the loops");
  Place Object = allocate("temporary", E->getType(), Owner);
  initialize(Object, E);
  destroyLater({Object, E->getType()}, !IsExtended);
  return Object;
}

Expr Builder::addressOf(const Place &P) {
  if (P.Address && !P.Bits)
    return P.Address;
  refuse(Statement, P.Bits ? "a choice between bit-fields"
                           : "the address of a variable that is kept in a "
                             "register");
  return integer(AddressType, 0);
}

Expr Builder::fetch(const Place &P, Type Ty) {
  if (failed())
    return number(Ty, 0);
  if (P.Bits)
    return fetchBits(P, Ty);
  if (!P.Scalar)
    return load(Ty, P.Address, accessOf(P, Ty));
  return P.Part ? unary(*P.Part, read(P.Scalar)) : read(P.Scalar);
}

void Builder::put(const Place &P, const Expr &V) {
  if (failed())
    return;
  if (P.Bits)
    return putBits(P, V);
  if (!P.Scalar)
    return emit(store(P.Address, V, accessOf(P, V->Ty)));
  Expr New = V;
  if (P.Part == Op::RealPart)
    New = binary(Op::MakeComplex, V, unary(Op::ImagPart, read(P.Scalar)));
  else if (P.Part)
    New = binary(Op::MakeComplex, unary(Op::RealPart, read(P.Scalar)), V);
  emit(assign(P.Scalar, convertNumber(P.Scalar->Ty, New)));
}

} // namespace acccc::lowering
