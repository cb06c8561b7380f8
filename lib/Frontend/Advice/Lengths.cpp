#include "Frontend/Advice/Lengths.h"

#include "Analysis/Measures/UsedLengths.h"
#include "Frontend/Data/Sections.h"

#include "llvm/ADT/StringExtras.h"

using namespace clang;

namespace acccc::advice {
namespace {

QualType typeAsDeclared(Declared V) {
  const auto *Parameter = dyn_cast<ParmVarDecl>(V);
  return (Parameter ? Parameter->getOriginalType()
                    : V->getMostRecentDecl()->getType())
      .getNonReferenceType();
}

/// Text plus Amount, which joins a number that ends Text.
std::string plus(StringRef Text, int Amount) {
  const StringRef Head = Text.rtrim("0123456789");
  const StringRef Before = Head.rtrim();
  long long Last = 0;
  if ((Before.empty() || Before.ends_with("+") || Before.ends_with("-")) &&
      !Text.drop_front(Head.size()).getAsInteger(0, Last)) {
    if (Before.empty())
      return std::to_string(Last + Amount);
    Amount += int(Before.ends_with("-") ? -Last : Last);
    Text = Before.drop_back().rtrim();
  }
  return Text.str() + (Amount > 0 ? "+" : "") +
         (Amount == 0 ? "" : std::to_string(Amount));
}

} // namespace

QualType elementsOf(Declared V) {
  const QualType Ty = typeAsDeclared(V);
  if (const ArrayType *Array = V->getASTContext().getAsArrayType(Ty))
    return Array->getElementType();
  return Ty->isObjectPointerType() ? Ty->getPointeeType() : contentsOf(Ty);
}

std::string boundsFor(StringRef Length, bool HasLastIndices) {
  return "0:" + (HasLastIndices ? plus(Length, -1) : Length.str());
}

std::optional<std::string> Lengths::textAtAnchor(const clang::Expr *E) const {
  const ASTContext &Context = Text.Unit.Context;
  const SourceManager &SM = Context.getSourceManager();
  const auto IsUnfit = [&](Node S) {
    if (isa<CallExpr, MemberExpr, ArraySubscriptExpr>(S) ||
        (isa<UnaryOperator>(S) &&
         cast<UnaryOperator>(S)->getOpcode() == UO_Deref))
      return true;
    const auto *Name = dyn_cast<DeclRefExpr>(S);
    const auto *V = Name ? dyn_cast<VarDecl>(Name->getDecl()) : nullptr;
    if (!V)
      return false;
    const auto ComesBetween = [&](const clang::Expr *Use) {
      return Text.changes(Use) &&
             SM.isBeforeInTranslationUnit(E->getBeginLoc(), Use->getBeginLoc());
    };
    return !Text.isSteady(V, Anchor) ||
           (!V->hasLocalStorage() && !V->getType().isConstQualified()) ||
           llvm::any_of(Text.Tree.usesOf(V), ComesBetween);
  };
  if (E->HasSideEffects(Context) || Text.Unit.anyIn(E, IsUnfit))
    return std::nullopt;
  const std::string Own = syntax::textOf(E, Context);
  const auto *Binary = dyn_cast<BinaryOperator>(E->IgnoreImpCasts());
  const bool IsLoose =
      Binary ? !Binary->isAdditiveOp() && !Binary->isMultiplicativeOp()
             : isa<AbstractConditionalOperator>(E->IgnoreImpCasts());
  return IsLoose ? "(" + Own + ")" : Own;
}

const clang::Expr *Lengths::onlyValueOf(Declared V) const {
  ASTContext &Context = Text.Unit.Context;
  const clang::Expr *Value = V->getInit();
  if (Value && Value->isNullPointerConstant(
                   Context, clang::Expr::NPC_ValueDependentIsNotNull))
    Value = nullptr;
  for (const clang::Expr *Use : Text.Tree.usesOf(V)) {
    if (!Text.changes(Use) || Text.isInside(Use, Anchor))
      continue;
    const auto *Assignment = dyn_cast<BinaryOperator>(Text.Tree.parentOf(Use));
    if (Value || !Assignment || Assignment->getOpcode() != BO_Assign ||
        !Text.isInside(Anchor, Text.Tree.parentOf(Assignment)))
      return nullptr;
    Value = Assignment->getRHS();
  }
  return Value && Text.Tree.owns(V) && !isa<ParmVarDecl>(V)
             ? syntax::unwrapped(Value)->IgnoreParenCasts()
             : nullptr;
}

std::vector<const clang::Expr *>
Lengths::countIn(std::vector<const clang::Expr *> Bytes,
                 QualType Element) const {
  const ASTContext &Context = Text.Unit.Context;
  std::vector<const clang::Expr *> Factors;
  bool HasSize = false;
  while (!Bytes.empty()) {
    const clang::Expr *E = Bytes.front();
    Bytes.erase(Bytes.begin());
    const clang::Expr *Bare = E->IgnoreParenImpCasts();
    const auto *Product = dyn_cast<BinaryOperator>(Bare);
    const auto *Size = dyn_cast<UnaryExprOrTypeTraitExpr>(Bare);
    const bool IsNumber = isa<IntegerLiteral>(Bare) &&
                          Element->isArithmeticType() &&
                          syntax::integerOf(Bare, Context) ==
                              Context.getTypeSizeInChars(Element).getQuantity();
    // Parts of a macro have no text of their own.
    if (Product && Product->getOpcode() == BO_Mul &&
        Product->getOperatorLoc().isFileID())
      Bytes.insert(Bytes.begin(), {Product->getLHS(), Product->getRHS()});
    else if (!HasSize &&
             (IsNumber || (Size && Size->getKind() == UETT_SizeOf &&
                           ASTContext::hasSameUnqualifiedType(
                               Size->getTypeOfArgument(), Element))))
      HasSize = true;
    else
      Factors.push_back(E);
  }
  return HasSize || Element->isCharType() ? Factors : decltype(Factors)();
}

std::optional<std::string> Lengths::allocated(Declared V) const {
  const ASTContext &Context = Text.Unit.Context;
  const QualType Ty = typeAsDeclared(V);
  // The number in a parameter's brackets is often decoration.
  if (const ConstantArrayType *Fixed = Context.getAsConstantArrayType(Ty))
    return isa<ParmVarDecl>(V) && !V->getType()->isReferenceType()
               ? std::nullopt
               : std::optional(std::to_string(Fixed->getZExtSize()));
  if (const VariableArrayType *Sized = Context.getAsVariableArrayType(Ty))
    return Sized->getSizeExpr() ? textAtAnchor(Sized->getSizeExpr())
                                : std::nullopt;
  if (!contentsOf(Ty).isNull())
    return V->getNameAsString() + ".size()";
  const clang::Expr *Value = Ty->isPointerType() ? onlyValueOf(V) : nullptr;
  std::vector<const clang::Expr *> Factors;
  if (const auto *New = dyn_cast_or_null<CXXNewExpr>(Value);
      New && ASTContext::hasSameUnqualifiedType(New->getAllocatedType(),
                                                elementsOf(V))) {
    if (const clang::Expr *Count = New->getArraySize().value_or(nullptr))
      Factors = {Count};
  } else if (const auto *Call = dyn_cast_or_null<CallExpr>(Value)) {
    const StringRef Callee = syntax::builtinName(Call->getDirectCallee());
    if (Callee == "malloc" || Callee == "calloc")
      Factors = countIn({Call->arg_begin(), Call->arg_end()}, elementsOf(V));
    else if (Callee == "aligned_alloc")
      Factors = countIn({Call->getArg(1)}, elementsOf(V));
  }
  std::vector<std::string> Parts;
  for (const clang::Expr *Factor : Factors) {
    const std::optional<std::string> Part = textAtAnchor(Factor);
    if (!Part)
      return std::nullopt;
    const bool NeedsParentheses =
        Factors.size() > 1 && isa<BinaryOperator>(Factor->IgnoreImpCasts());
    Parts.push_back(NeedsParentheses ? "(" + *Part + ")" : *Part);
  }
  return Parts.empty() ? std::nullopt : std::optional(llvm::join(Parts, "*"));
}

std::optional<std::string> Lengths::used(ArrayRef<Declared> Arrays) const {
  const Advising &Unit = Text.Unit;
  // A clause inside must find all of its section present.
  std::set<std::optional<std::string>> Written;
  std::set<LoweredFragment *> Seen;
  UsedLengths Loops;
  const auto AddFragment = [&](Node S) {
    if (LoweredFragment *F = Unit.FragmentOf.lookup(S);
        F && !F->Open && Seen.insert(F).second)
      Loops.add(F->Model);
  };
  for (Node S = Anchor; S; S = Text.Tree.parentOf(S))
    AddFragment(S);
  Unit.forEachIn(Anchor, [&](Node S) {
    AddFragment(S);
    const AttachedDirective *A = Unit.Index.find(S);
    for (const ClauseItem &Item : A ? A->Data : std::vector<ClauseItem>()) {
      const Declared V = syntax::variableOf(Item.Base);
      if (!V || !llvm::is_contained(Arrays, V->getCanonicalDecl()) ||
          Item.Dimensions.empty() || !Item.Dimensions[0].Limit)
        continue;
      const auto &[Start, Limit, IsInclusive] = Item.Dimensions[0];
      const bool IsFromStart =
          !Start || syntax::integerOf(Start, Unit.Context) == 0;
      const auto Own = IsFromStart ? textAtAnchor(Limit->IgnoreParenImpCasts())
                                   : std::nullopt;
      Written.insert(Own && IsInclusive ? plus(*Own, 1) : Own);
    }
  });
  if (!Written.empty())
    return Written.size() == 1 ? *Written.begin() : std::nullopt;

  const QualType Element = elementsOf(Arrays[0]);
  if (Element.isNull() || Element->isIncompleteType() ||
      !Element->isConstantSizeType())
    return std::nullopt;
  std::vector<std::string> Names;
  for (const Declared V : Arrays)
    Names.push_back(V->getNameAsString());
  const std::int64_t Bytes =
      Unit.Context.getTypeSizeInChars(Element).getQuantity();
  const auto Found = Loops.lengthOf(Names, std::max<std::int64_t>(Bytes, 1));
  if (!Found || !llvm::all_of(Found->Variables, [&](const std::string &Name) {
        return Text.isSteady(Text.variableNamed(Name, Anchor), Anchor);
      }))
    return std::nullopt;
  return Found->Text;
}

} // namespace acccc::advice
