// What memory the item of a data clause stands for.

#include "Frontend/Data/Sections.h"

#include "Frontend/Lower/Syntax.h"
#include "Frontend/Pragma/Reader.h"

#include "llvm/Support/FormatVariadic.h"

using namespace clang;

namespace acccc {
namespace {

using Bound = std::optional<std::int64_t>;

bool holdsArray(QualType Ty) {
  const RecordDecl *Record = Ty->getAsRecordDecl();
  if (!Record || !Record->isCompleteDefinition())
    return Ty->isArrayType();
  const ASTContext &Context = Record->getASTContext();
  // The buffer inside a string is the library's business.
  if (Record->isInStdNamespace() && !Ty.isTriviallyCopyableType(Context))
    return false;
  const auto *Class = dyn_cast<CXXRecordDecl>(Record);
  return llvm::any_of(
             Record->fields(),
             [](const FieldDecl *F) { return holdsArray(F->getType()); }) ||
         (Class && llvm::any_of(Class->bases(), [](const CXXBaseSpecifier &B) {
            return holdsArray(B.getType());
          }));
}

QualType elementOf(QualType Ty, const ASTContext &Context) {
  if (const ArrayType *Array = Context.getAsArrayType(Ty))
    return Array->getElementType();
  return Ty->isPointerType() ? Ty->getPointeeType() : contentsOf(Ty);
}

Bound valueOf(const clang::Expr *E, const ASTContext &Context) {
  clang::Expr::EvalResult Result;
  return E->EvaluateAsInt(Result, Context) ? Result.Val.getInt().tryExtValue()
                                           : std::nullopt;
}

/// Legacy programs write `a[0:n]` for n elements as often as for n + 1. Those
/// that write `a[0:n-1]` know what they are doing.
bool mayBeOneTooLong(const ClauseItem::Dimension &D,
                     const ASTContext &Context) {
  if (!D.IsInclusive || !D.Limit || D.Limit == D.Start ||
      (D.Start && valueOf(D.Start, Context) != 0))
    return false;
  const auto *Last = dyn_cast<BinaryOperator>(D.Limit->IgnoreParenImpCasts());
  return !Last || Last->getOpcode() != BO_Sub;
}

/// Whether the array's extent is there for the asking.
bool hasExtent(QualType Ty, bool IsParameter, const ASTContext &Context) {
  const VariableArrayType *Variable = Context.getAsVariableArrayType(Ty);
  if (!Variable || !IsParameter)
    return Ty->isArrayType() && !Ty->isIncompleteArrayType();
  return Variable->getSizeExpr() &&
         !Variable->getSizeExpr()->HasSideEffects(Context);
}

class SectionWriter {
public:
  SectionWriter(const ClauseItem &Item, const AttachedDirective &In,
                const ASTContext &Context)
      : Item(Item), D(In.Source->Syntax), IsLegacy(In.HasLastIndices),
        Context(Context) {}

  SectionText write() {
    const std::string Object = "(" + codeOf(Item.Syntax->Base) + ")";
    QualType Ty = declaredType(Item.Base);
    Out.Shown = Item.Name;
    const bool IsContainer = !contentsOf(Ty).isNull() &&
                             (!Item.Dimensions.empty() || !holdsArray(Ty));
    Out.Base = IsContainer ? Object + ".data()" : Object;
    if (!IsContainer && !Ty->isPointerType() && !Ty->isArrayType())
      Out.Base = "__builtin_addressof" + Object;
    if (Item.Dimensions.empty() && !hasExtent(Ty, isParameter(), Context)) {
      Out.Axes.emplace_back("{0, 1, sizeof *acccc_base, -1, acccc_one_object}");
      Out.Shown += Item.Size == ClauseItem::Unknown ? "[:]" : "";
      return std::move(Out);
    }
    std::string Room = IsContainer ? Object + ".size() * sizeof *acccc_base"
                                   : "sizeof" + Object;
    std::string Element = "*acccc_base";
    for (size_t At = 0; At < Item.Dimensions.size() || Ty->isArrayType();
         ++At) {
      addAxis(At, Ty, Room, "sizeof " + Element);
      Room = "sizeof " + Element;
      Element.insert(0, "*");
      Ty = elementOf(Ty, Context);
    }
    return std::move(Out);
  }

private:
  std::string codeOf(unsigned Id) const {
    return D.codeOf(D.Operands[Id].Tokens);
  }
  bool isParameter() const {
    return Item.Base->getType()->isPointerType() &&
           declaredType(Item.Base)->isArrayType();
  }

  /// The number of elements that the first dimension of a parameter declares.
  std::string declaredCount(QualType Ty) {
    if (const ConstantArrayType *Fixed = Context.getAsConstantArrayType(Ty))
      return std::to_string(Fixed->getZExtSize());
    Out.NeedsExtent = cast<ParmVarDecl>(syntax::variableOf(Item.Base));
    return extentVariable(*Out.NeedsExtent);
  }

  void addAxis(size_t At, QualType Ty, std::string Room,
               const std::string &Stride) {
    const bool IsWritten = At < Item.Dimensions.size();
    const ClauseItem::Dimension Range =
        IsWritten ? Item.Dimensions[At] : ClauseItem::Dimension();
    const acccc::Item::Dimension Text =
        IsWritten ? Item.Syntax->Dimensions[At] : acccc::Item::Dimension();
    const ConstantArrayType *Fixed = Context.getAsConstantArrayType(Ty);
    Bound Count = Fixed ? Bound(Fixed->getSExtSize()) : std::nullopt;
    // A parameter's extent does not bind its callers, and a member of one
    // element stands for a flexible one.
    const bool IsDeclared = At == 0 && isParameter();
    const bool IsOpen =
        Ty->isPointerType() || Ty->isIncompleteArrayType() ||
        (Range.Limit && (IsDeclared || (At == 0 && Count && *Count <= 1)));
    if (IsOpen) {
      Room = "-1";
      Count.reset();
    } else if (IsDeclared) {
      Room = declaredCount(Ty) + " * " + Stride;
    }

    std::string Limit = "0";
    std::string Form = "acccc_to_end";
    if (Range.Limit) {
      const bool IsSubscript = Range.Limit == Range.Start;
      Limit = IsSubscript ? "1" : codeOf(*Text.Limit);
      Form = Range.IsInclusive && !IsSubscript ? "acccc_to_last" : "0";
    }
    if (IsOpen && mayBeOneTooLong(Range, Context))
      Form += " | acccc_maybe_one_less";
    if (At != 0 && Ty->isPointerType())
      Form += " | acccc_behind_pointer";
    Out.Axes.push_back(llvm::formatv(
        "{{(long)({0}), (long)({1}), (long){2}, (long)({3}), {4}}",
        Text.Start ? codeOf(*Text.Start) : "0", Limit, Stride, Room, Form));
    Out.Shown += "[" + show(Range, Text, Count) + "]";
  }

  /// Count is the number of elements, if that is a constant that binds.
  std::string show(const ClauseItem::Dimension &Range,
                   const acccc::Item::Dimension &Text, Bound Count) {
    const auto Spelled = [&](Bound Value, OperandId Id) {
      if (Value)
        return std::to_string(*Value);
      return Id ? D.textOf(D.Operands[*Id].Tokens) : "";
    };
    Bound Start = Range.Start ? valueOf(Range.Start, Context) : 0;
    Bound Limit = Range.Limit ? valueOf(Range.Limit, Context) : std::nullopt;
    if (Range.Limit && Range.Limit == Range.Start)
      return Spelled(Start, Text.Start);
    if (Start && Count && (Range.Limit ? Limit.has_value() : IsLegacy)) {
      Wide End = *Count;
      if (Limit)
        End = Wide(*Limit) + (IsLegacy ? 1 : *Start);
      Out.IsCut |= *Start < 0 || End > *Count + (IsLegacy ? 1 : 0);
      Start = std::clamp<std::int64_t>(*Start, 0, *Count);
      Limit = std::int64_t(std::clamp<Wide>(End, *Start, *Count)) -
              (IsLegacy ? 1 : *Start);
    }
    const std::string Last = Spelled(Limit, Text.Limit);
    const bool OmitsStart = Start == 0 && (!IsLegacy || Last.empty());
    return (OmitsStart ? "" : Spelled(Start, Text.Start)) + ":" + Last;
  }

  const ClauseItem &Item;
  const Directive &D;
  bool IsLegacy;
  const ASTContext &Context;
  SectionText Out;
};

ClauseItem::Extent extentOfWhole(const clang::Expr *Base,
                                 const ASTContext &Context) {
  QualType Ty = declaredType(Base);
  if (isa<CXXThisExpr>(Base))
    Ty = Ty->getPointeeType();
  if (Ty->isArrayType())
    return hasExtent(Ty, Base->getType()->isPointerType(), Context)
               ? ClauseItem::Known
               : ClauseItem::Unknown;
  if (holdsArray(Ty))
    return ClauseItem::Known;
  return Ty->isObjectPointerType() || !contentsOf(Ty).isNull()
             ? ClauseItem::Unknown
             : ClauseItem::None;
}

} // namespace

QualType declaredType(const clang::Expr *E) {
  if (const auto *Use = dyn_cast<DeclRefExpr>(E->IgnoreParens()))
    if (const auto *Parameter = dyn_cast<ParmVarDecl>(Use->getDecl()))
      return Parameter->getOriginalType().getNonReferenceType();
  return E->getType();
}

QualType contentsOf(QualType Container) {
  const auto *Class = dyn_cast_or_null<ClassTemplateSpecializationDecl>(
      Container->getAsCXXRecordDecl());
  if (!Class || !Class->isInStdNamespace() ||
      !llvm::is_contained({"vector", "array", "span"}, Class->getName()))
    return {};
  const QualType Element = Class->getTemplateArgs()[0].getAsType();
  const bool IsPacked =
      Class->getName() == "vector" && Element->isBooleanType();
  return IsPacked ? QualType() : Element;
}

ClauseItem::Extent extentOf(const ClauseItem &Item, const ASTContext &Context) {
  if (Item.Dimensions.empty())
    return extentOfWhole(Item.Base, Context);
  const ClauseItem::Dimension &First = Item.Dimensions.front();
  const QualType Ty = Item.Base->getType();
  if (!First.Limit && Ty->isPointerType() &&
      !hasExtent(declaredType(Item.Base), true, Context))
    return ClauseItem::Unknown;
  if (!Ty->isPointerType() || !First.Limit)
    return ClauseItem::Known;
  // `this[:1]` and `s[0:1]` name one object, as `*s` does.
  const QualType Element = Ty->getPointeeType();
  if (Element->isRecordType() && !holdsArray(Element) && !First.IsInclusive &&
      valueOf(First.Limit, Context) == 1)
    return ClauseItem::None;
  // The last entry of this table of rows may be no pointer at all.
  const bool IsTable = Item.Dimensions.size() > 1 && Element->isPointerType();
  return IsTable && mayBeOneTooLong(First, Context) ? ClauseItem::Unknown
                                                    : ClauseItem::Known;
}

bool isSameObject(const clang::Expr *A, const clang::Expr *B) {
  A = A->IgnoreParenImpCasts();
  B = B->IgnoreParenImpCasts();
  if (A->getStmtClass() != B->getStmtClass())
    return false;
  if (const auto *Name = dyn_cast<DeclRefExpr>(A))
    return declaresSameEntity(Name->getDecl(), cast<DeclRefExpr>(B)->getDecl());
  if (const auto *Member = dyn_cast<MemberExpr>(A);
      Member && Member->getMemberDecl() != cast<MemberExpr>(B)->getMemberDecl())
    return false;
  if (const auto *Number = dyn_cast<IntegerLiteral>(A))
    return llvm::APInt::isSameValue(Number->getValue(),
                                    cast<IntegerLiteral>(B)->getValue());
  if (const auto *Unary = dyn_cast<UnaryOperator>(A);
      Unary && Unary->getOpcode() != cast<UnaryOperator>(B)->getOpcode())
    return false;
  if (const auto *Binary = dyn_cast<BinaryOperator>(A);
      Binary && Binary->getOpcode() != cast<BinaryOperator>(B)->getOpcode())
    return false;
  return isa<CXXThisExpr, MemberExpr, ArraySubscriptExpr, UnaryOperator,
             BinaryOperator, CXXOperatorCallExpr>(A) &&
         llvm::equal(A->children(), B->children(),
                     [](const clang::Stmt *X, const clang::Stmt *Y) {
                       return isSameObject(cast<clang::Expr>(X),
                                           cast<clang::Expr>(Y));
                     });
}

bool changesMovement(const Clause &C) {
  return llvm::any_of(C.Words, [](StringRef Word) {
    return Word == "zero" || Word.starts_with("always");
  });
}

SectionText describeSection(const ClauseItem &Item, const AttachedDirective &In,
                            const ASTContext &Context) {
  return SectionWriter(Item, In, Context).write();
}

std::string extentVariable(const ParmVarDecl &Array) {
  return "acccc_extent_" + Array.getNameAsString();
}

} // namespace acccc
