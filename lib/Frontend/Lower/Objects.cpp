// The initialisation and copying of arrays and records.

#include "Frontend/Lower/Builder.h"

#include "clang/AST/RecordLayout.h"
#include "llvm/Support/SaveAndRestore.h"

namespace acccc::lowering {
namespace {

using llvm::dyn_cast;
using llvm::isa;

llvm::SmallVector<clang::QualType, 2> basesOf(const clang::RecordDecl *Record) {
  llvm::SmallVector<clang::QualType, 2> Bases;
  if (const auto *Class = dyn_cast<clang::CXXRecordDecl>(Record))
    for (const clang::CXXBaseSpecifier &Base : Class->bases())
      Bases.push_back(Base.getType());
  return Bases;
}

} // namespace

void Builder::initialize(const Place &To, const clang::Expr *E) {
  E = syntax::unwrapped(E);
  if (!admit(E))
    return;
  if (isScalar(E->getType()))
    put(To, value(E));
  else
    initializeAggregate(To, E);
}

void Builder::initializeMember(const Place &To, clang::QualType Ty,
                               const clang::Expr *E) {
  if (Ty->isReferenceType())
    put(To, addressOf(place(E)));
  else
    initialize(To, E);
}

/// Where an array or record that is only to be read can be found.
Place Builder::objectValue(const clang::Expr *E) {
  const auto *Cast = dyn_cast<clang::CastExpr>(syntax::unwrapped(E));
  return Cast && Cast->getCastKind() == clang::CK_LValueToRValue
             ? place(Cast->getSubExpr())
             : place(E);
}

void Builder::initializeAggregate(const Place &To, const clang::Expr *E) {
  const clang::QualType Ty = E->getType();
  const auto *Cast = dyn_cast<clang::CastExpr>(E);
  const auto *Binary = dyn_cast<clang::BinaryOperator>(E);
  if (const auto *Text = dyn_cast<clang::StringLiteral>(E)) {
    initializeText(To, Text);
  } else if (E->isGLValue() ||
             isa<clang::MemberExpr, clang::OpaqueValueExpr>(E) ||
             syntax::targetOf(E)) {
    const Place From = frozen(syntax::targetOf(E) ? modify(E, true) : place(E));
    copy(To, &From, Ty);
  } else if (const auto *List = dyn_cast<clang::InitListExpr>(E)) {
    initializeParts(To, Ty, List->inits(), List->getArrayFiller(),
                    List->getInitializedFieldInUnion());
  } else if (const auto *Parts = dyn_cast<clang::CXXParenListInitExpr>(E)) {
    initializeParts(To, Ty, Parts->getInitExprs(), Parts->getArrayFiller(),
                    Parts->getInitializedFieldInUnion());
  } else if (const auto *Construct = dyn_cast<clang::CXXConstructExpr>(E)) {
    construct(To, Construct, Ty);
  } else if (const auto *Call = dyn_cast<clang::CallExpr>(E)) {
    callResult(Call, To);
  } else if (isa<clang::ImplicitValueInitExpr>(E)) {
    copy(To, nullptr, Ty);
  } else if (Cast && clang::ASTContext::hasSameUnqualifiedType(
                         Ty, Cast->getSubExpr()->getType())) {
    initialize(To, Cast->getSubExpr());
  } else if (Binary && Binary->isCommaOp()) {
    discard(Binary->getLHS());
    initialize(To, Binary->getRHS());
  } else if (Binary && Binary->getOpcode() == clang::BO_Cmp) {
    initializeOrdering(To, Binary);
  } else if (const auto *Choice = dyn_cast<clang::ConditionalOperator>(E)) {
    const Expr Test = condition(Choice->getCond());
    Block Then = collectBranch([&] { initialize(To, Choice->getTrueExpr()); });
    Block Else = collectBranch([&] { initialize(To, Choice->getFalseExpr()); });
    emit(ifThen(Test, std::move(Then), std::move(Else)));
  } else {
    initializeRareAggregate(To, E);
  }
}

void Builder::initializeRareAggregate(const Place &To, const clang::Expr *E) {
  const clang::QualType Ty = E->getType();
  if (const auto *Lambda = dyn_cast<clang::LambdaExpr>(E)) {
    if (llvm::is_contained(Lambda->capture_inits(), nullptr))
      return refuse(E, "a lambda that captures an array of variable length");
    LocalClosures.insert(Lambda->getLambdaClass());
    initializeParts(To, Ty,
                    {Lambda->capture_init_begin(), Lambda->capture_size()},
                    nullptr, nullptr);
  } else if (const auto *List = dyn_cast<clang::CXXStdInitializerListExpr>(E)) {
    // Both libraries hold the start, and then the length or the end.
    const Expr Start = addressOf(place(List->getSubExpr()));
    const auto *Array =
        Context.getAsConstantArrayType(List->getSubExpr()->getType());
    const Expr Length = index(Array->getZExtSize());
    auto Field = Ty->getAsRecordDecl()->field_begin();
    put(memberOf(To, *Field), Start);
    ++Field;
    put(memberOf(To, *Field),
        Field->getType()->isPointerType()
            ? offsetBy(Start, Length, Array->getElementType())
            : convert(typeOf(Field->getType()), Length));
  } else if (const auto *Loop = dyn_cast<clang::ArrayInitLoopExpr>(E)) {
    const Place From = frozen(place(Loop->getCommonExpr()->getSourceExpr()));
    frame().Opaque[Loop->getCommonExpr()] = From;
    repeat(index(Loop->getArraySize().getZExtValue()), [&](const Expr &At) {
      const llvm::SaveAndRestore Enter(ArrayIndex, At);
      initialize(elementOf(To, Loop->getSubExpr()->getType(), At),
                 Loop->getSubExpr());
    });
  } else if (const auto *Default = dyn_cast<clang::CXXDefaultInitExpr>(E)) {
    withAggregateAsThis([&] { initialize(To, Default->getExpr()); });
  } else if (const auto *Literal = dyn_cast<clang::CompoundLiteralExpr>(E)) {
    initialize(To, Literal->getInitializer());
  } else if (const auto *Constant = dyn_cast<clang::ConstantExpr>(E)) {
    initializeConstant(To, Ty, Constant->getAPValueResult());
  } else if (const auto *Inner = dyn_cast<clang::StmtExpr>(E)) {
    statementExpression(Inner, To);
  } else {
    refuseExpression(E);
  }
}

void Builder::withAggregateAsThis(Action Fill) {
  const llvm::SaveAndRestore Enter(frame().DefaultThis, frame().Aggregate);
  Fill();
}

void Builder::initializeText(const Place &To,
                             const clang::StringLiteral *Text) {
  const clang::ConstantArrayType *Array =
      Context.getAsConstantArrayType(Text->getType());
  const clang::QualType Element = Array->getElementType();
  copy(To, nullptr, Text->getType());
  for (size_t At = 0; At < Text->getLength() && At < Array->getZExtSize(); ++At)
    put(elementOf(To, Element, index(At)),
        integer(typeOf(Element), Text->getCodeUnit(At)));
}

void Builder::initializeParts(const Place &To, clang::QualType Ty,
                              Arguments Parts, const clang::Expr *Filler,
                              const clang::FieldDecl *UnionMember) {
  const clang::RecordDecl *Record = Ty->getAsRecordDecl();
  if (!Record)
    return initializeElements(To, Ty, Parts, Filler);
  const llvm::SaveAndRestore Enter(frame().Aggregate, addressOf(To));
  if (Record->isUnion())
    copy(To, nullptr, Ty);
  for (const clang::QualType Base : basesOf(Record))
    initialize(baseOf(To, Record, Base), Parts.consume_front());
  for (const clang::FieldDecl *Field : Record->fields())
    if (!Parts.empty() && !Field->isUnnamedBitField() &&
        (!Record->isUnion() || Field == UnionMember))
      initializeMember(memberOf(To, Field), Field->getType(),
                       Parts.consume_front());
}

void Builder::initializeElements(const Place &To, clang::QualType Ty,
                                 Arguments Elements,
                                 const clang::Expr *Filler) {
  const clang::ConstantArrayType *Array = Context.getAsConstantArrayType(Ty);
  if (!Array)
    return refuse(Statement, "an initialiser for an array of variable length");
  const clang::QualType Element = Array->getElementType();
  for (const auto [At, E] : llvm::enumerate(Elements))
    initialize(elementOf(To, Element, index(At)), E);
  const Place Rest = elementOf(To, Element, index(Elements.size()));
  repeat(index(Array->getZExtSize() - Elements.size()), [&](const Expr &At) {
    if (Filler)
      initialize(elementOf(Rest, Element, At), Filler);
    else
      copy(elementOf(Rest, Element, At), nullptr, Element);
  });
}

void Builder::initializeConstant(const Place &To, clang::QualType Ty,
                                 const clang::APValue &Value) {
  if (failed() || !Value.hasValue())
    return;
  const clang::RecordDecl *Record = Ty->getAsRecordDecl();
  if (Value.isArray()) {
    const clang::QualType Element =
        Context.getAsArrayType(Ty)->getElementType();
    for (unsigned At = 0; At < Value.getArraySize(); ++At)
      initializeConstant(elementOf(To, Element, index(At)), Element,
                         At < Value.getArrayInitializedElts()
                             ? Value.getArrayInitializedElt(At)
                             : Value.getArrayFiller());
  } else if (Value.isStruct() && !isPolymorphic(Record)) {
    for (const auto [At, Base] : llvm::enumerate(basesOf(Record)))
      initializeConstant(baseOf(To, Record, Base), Base,
                         Value.getStructBase(At));
    for (const clang::FieldDecl *Field : Record->fields())
      initializeConstant(memberOf(To, Field), Field->getType(),
                         Value.getStructField(Field->getFieldIndex()));
  } else if (const Expr Number =
                 isScalar(Ty) ? modelOf(Value, typeOf(Ty)) : nullptr) {
    put(To, Number);
  } else {
    refuse(Statement, "a constant that holds an address or a union");
  }
}

bool isPolymorphic(const clang::RecordDecl *Record) {
  const auto *Class = dyn_cast<clang::CXXRecordDecl>(Record);
  return Class && Class->isDynamicClass();
}

Place Builder::baseOf(const Place &Object, const clang::RecordDecl *Derived,
                      clang::QualType Base) {
  Place Part = Object;
  Part.Address = field(addressOf(Object),
                       Context.getASTRecordLayout(Derived)
                           .getBaseClassOffset(Base->getAsCXXRecordDecl())
                           .getQuantity());
  return Part;
}

Place Builder::elementOf(const Place &Array, clang::QualType Element,
                         const Expr &Index) {
  Place Part = Array;
  Part.Address = offsetBy(addressOf(Array), Index, Element);
  return Part;
}

void Builder::copy(const Place &To, const Place *From, clang::QualType Ty) {
  // Copies the part that Narrow picks from either side.
  const auto CopyPart = [&](clang::QualType PartType, auto Narrow) {
    const Place Source = From ? Narrow(*From) : Place();
    copy(Narrow(To), From ? &Source : nullptr, PartType);
  };
  const clang::RecordDecl *Record = Ty->getAsRecordDecl();
  if (Ty.isVolatileQualified() || (Record && isPolymorphic(Record)))
    refuse(Statement, "a copy of a volatile or polymorphic object");
  if (failed() || Ty->isIncompleteArrayType())
    return;
  if (const clang::ArrayType *Array = Context.getAsArrayType(Ty)) {
    const auto *Fixed = dyn_cast<clang::ConstantArrayType>(Array);
    copyElements(To, From, Array->getElementType(),
                 Fixed ? index(Fixed->getZExtSize())
                       : extentOf(llvm::cast<clang::VariableArrayType>(Array)),
                 false);
  } else if (!Record) {
    put(To, From ? fetch(*From, typeOf(Ty)) : number(typeOf(Ty), 0));
  } else if (Record->isUnion()) {
    copyBytes(To, From, bytesOf(Ty),
              Context.getTypeAlignInChars(Ty).getQuantity());
  } else {
    for (const clang::QualType Base : basesOf(Record))
      CopyPart(Base, [&](const Place &P) { return baseOf(P, Record, Base); });
    for (const clang::FieldDecl *Field : Record->fields())
      CopyPart(Field->getType(),
               [&](const Place &P) { return memberOf(P, Field); });
  }
}

void Builder::copyBytes(const Place &To, const Place *From, std::int64_t Bytes,
                        std::int64_t Alignment) {
  const Type Unit{Type::Unsigned, std::uint8_t(llvm::MinAlign(
                                      Bytes | IndexType.Bytes, Alignment))};
  repeat(index(Bytes / Unit.Bytes), [&](const Expr &At) {
    const auto UnitOf = [&](Place P) {
      P.Address = advance(addressOf(P), At, Unit.Bytes);
      return untyped(std::move(P));
    };
    put(UnitOf(To), From ? fetch(UnitOf(*From), Unit) : integer(Unit, 0));
  });
}

} // namespace acccc::lowering
