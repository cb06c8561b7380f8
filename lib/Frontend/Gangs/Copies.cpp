#include "Frontend/Gangs/Copies.h"

#include "Frontend/Gangs/Scalars.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringSwitch.h"
#include "llvm/Support/FormatVariadic.h"

namespace acccc::gangs {
namespace {

using llvm::formatv;

/// A static array that is larger may not fit on the stack.
constexpr std::int64_t MostBytesOnStack = 1 << 16;

/// An initialiser would see the new variable, so the value takes two steps.
constexpr const char *ByAssignment = "__typeof__({0}) acccc_own_{0} = {0}; "
                                     "__typeof__({0}) {0} = acccc_own_{0}; ";

class Writer {
public:
  Writer(const Construct &C, bool HasDevice, Diagnoser &Diags)
      : C(C), Context(C.Facts.Context), HasDevice(HasDevice), Diags(Diags) {}

  void addScalar(const clang::VarDecl *V) {
    const Usage Use = C.usageOf(V);
    const bool CanHide = canHide(V, Use);
    if (Use.mayChange() && !CanHide)
      return restoreLater(textOf(Use.Names.front()));
    const bool IsInRegister = CanHide && !Use.Escapes && !C.isAtomic(V) &&
                              !V->getType()->isReferenceType();
    if (IsInRegister)
      C.Own.Copied.push_back(V);
    if (CanHide && (Use.mayChange() || !IsInRegister)) {
      Out.AreInMemory |= !IsInRegister;
      hide(ByAssignment, V);
    }
  }

  void addItem(const ClauseItem &Item) {
    const clang::VarDecl *V = syntax::variableOf(Item.Base);
    const clang::QualType Ty = Item.Base->getType();
    const bool IsSection = !Item.Dimensions.empty() && Ty->isPointerType();
    if (V && C.usageOf(V).Names.empty())
      return;
    if (V && !IsSection && Ty->isScalarType())
      return addScalar(V);
    if (IsSection && Item.Dimensions.size() > 1 &&
        Ty->getPointeeType()->isPointerType())
      return Diags.error(Item.Base->getExprLoc(),
                         "a gang cannot have its own rows of '" + Item.Name +
                             "': they are reached through pointers");
    const bool IsHidden = V && canHide(V, C.usageOf(V)) &&
                          (!V->hasGlobalStorage() || fitsOnStack(Ty));
    const clang::QualType Element =
        Context.getBaseElementType(IsSection ? Ty->getPointeeType() : Ty);
    if ((IsSection || !IsHidden || !Ty->isConstantSizeType()) &&
        !Element.isTriviallyCopyableType(Context))
      return Diags.error(
          Item.Base->getExprLoc(),
          "a gang cannot have its own '" + Item.Name +
              "': its bytes cannot simply be copied; name a local variable");
    if (!IsHidden)
      return keepInPlace(Item, IsSection);
    Out.AreInMemory = true;
    const clang::CXXRecordDecl *Class =
        Context.getBaseElementType(Ty)->getAsCXXRecordDecl();
    if (IsSection)
      hideSection(Item, V);
    else if (Item.action() == ClauseKind::Private && !Ty.isConstant(Context) &&
             (!Class || Class->hasDefaultConstructor()))
      hide("__typeof__({0}) {0}; ", V);
    else if (!Ty->isArrayType())
      hide(ByAssignment, V);
    else if (Class && Ty->isConstantSizeType())
      hide("struct acccc_whole_{0} {{ __typeof__({0}) acccc_all; } "
           "acccc_own_{0} = "
           "*(acccc_whole_{0} *){0}; auto &{0} = acccc_own_{0}.acccc_all; ",
           V);
    else if (!Ty.isConstant(Context))
      hide("const void *acccc_own_{0} = {0}; __typeof__({0}) {0}; "
           "__builtin_memcpy({0}, acccc_own_{0}, sizeof {0}); ",
           V);
  }

  /// The gang's copy starts from the identity, and joins the original at the
  /// end.
  void addReduction(const ClauseItem &Item) {
    const clang::VarDecl *V = syntax::variableOf(Item.Base);
    const auto Holds = [&](const AttachedDirective *A) {
      return A && names(A->Data, V);
    };
    if (!canHide(V, C.usageOf(V)) ||
        (HasDevice && (Holds(&C.Own) || llvm::any_of(C.Site.Enclosing, Holds))))
      return Diags.warnIgnored(
          Item.Base->getExprLoc(), "reduction(" + Item.Name + ")",
          "the code outside the loops works on the original");
    const llvm::StringRef Name = V->getName();
    const std::string &Operator = Item.Operator;
    const std::string Total = "*acccc_total_" + Name.str();
    const bool IsExtreme = Operator == "max" || Operator == "min";
    const std::string Start = IsExtreme
                                  ? Total
                                  : llvm::StringSwitch<const char *>(Operator)
                                        .Cases({"*", "&&"}, "1")
                                        .Case("&", "-1")
                                        .Default("0");
    declare(Name.str(),
            formatv("__typeof__({0}) {1} = &{0}; __typeof__({0}) {0} = {2}; ",
                    Name, Total, Start));
    Out.Merges.insert(
        IsExtreme
            ? formatv("if ({0} {2} {1}) {1} = {0}; ", Name, Total,
                      Operator == "max" ? ">" : "<")
                  .str()
            : formatv("{1} = {1} {2} {0}; ", Name, Total, Operator).str());
    Out.AreInMemory = true;
  }

  Copies Out;

private:
  std::string textOf(const clang::Expr *E) const {
    return syntax::textOf(E, Context);
  }
  void declare(const std::string &Name, const std::string &Text) {
    Out.Declarations.try_emplace(Name, Text);
  }

  bool fitsOnStack(clang::QualType Ty) const {
    return !Ty->isIncompleteType() && Ty->isConstantSizeType() &&
           Context.getTypeSizeInChars(Ty).getQuantity() <= MostBytesOnStack;
  }

  /// Whether a local of the same name would take V's place in all the code.
  bool canHide(const clang::VarDecl *V, const Usage &Use) const {
    return V->getIdentifier() && !V->isParameterPack() &&
           llvm::none_of(Use.Names,
                         [](const clang::DeclRefExpr *Name) {
                           return Name->hasQualifier() ||
                                  Name->hasExplicitTemplateArgs();
                         }) &&
           ((C.tree().owns(V) && !C.tree().isAddressTaken(V)) ||
            !isNamedByCallee(C, V));
  }

  void hide(const char *Form, const clang::VarDecl *V) {
    declare(V->getName().str(), formatv(Form, V->getName()));
  }

  /// The first element and the number of bytes of a pointer's section.
  std::pair<std::string, std::string> boundsOf(const ClauseItem &Item) const {
    const Directive &D = C.syntax();
    const Item::Dimension &Bounds = Item.Syntax->Dimensions.front();
    const std::string Start =
        Bounds.Start ? D.codeOfOperand(*Bounds.Start) : "0";
    std::string Length = D.codeOfOperand(Bounds.Limit.value_or(0));
    if (Item.Dimensions.front().IsInclusive)
      Length = "(" + Length + " - " + Start + " + 1)";
    return {Start, formatv("(long){0} * (long)sizeof *{1}", Length,
                           D.codeOfOperand(Item.Syntax->Base))};
  }

  void hideSection(const ClauseItem &Item, const clang::VarDecl *V) {
    const auto [Start, Bytes] = boundsOf(Item);
    const std::string Source = Item.action() == ClauseKind::Private
                                   ? "0"
                                   : V->getNameAsString() + " + " + Start;
    declare(V->getName().str(),
            formatv("void *acccc_own_{0} "
                    "__attribute__((__cleanup__(acccc_free_copy))) = "
                    "acccc_copy_of({1}, {2}); long acccc_first_{0} = {3}; "
                    "__typeof__({0}) {0} = "
                    "(__typeof__({0}))acccc_own_{0} - acccc_first_{0}; ",
                    V->getName(), Source, Bytes, Start));
  }

  /// For what no local can stand in for: it gets its value back afterwards.
  void keepInPlace(const ClauseItem &Item, bool IsSection) {
    const std::string Base = C.syntax().codeOfOperand(Item.Syntax->Base);
    if (HasDevice)
      Diags.warnIgnored(Item.Base->getExprLoc(),
                        Item.From->Spec->Name.str() + "(" + Item.Name + ")",
                        "if the device holds it, the gangs use that copy");
    if (IsSection) {
      const auto [Start, Bytes] = boundsOf(Item);
      restoreLater(Base + " + " + Start, Bytes);
    } else if (!Item.Base->getType().isConstant(Context)) {
      restoreLater(Base);
    }
  }

  void restoreLater(const std::string &Object) {
    restoreLater("&" + Object, "(long)sizeof " + Object);
  }
  void restoreLater(const std::string &Address, const std::string &Bytes) {
    Out.AreInMemory = true;
    declare(Address, formatv("struct acccc_saved acccc_saved_{0} "
                             "__attribute__((__cleanup__(acccc_restore))) = "
                             "acccc_save((void *)({1}), {2}); ",
                             llvm::toHex(Address), Address, Bytes));
  }

  const Construct &C;
  const clang::ASTContext &Context;
  bool HasDevice;
  Diagnoser &Diags;
};

} // namespace

Copies makeCopies(const Construct &C,
                  llvm::ArrayRef<const clang::VarDecl *> Implicit,
                  bool HasDevice, Diagnoser &Diags) {
  Writer Text(C, HasDevice, Diags);
  for (const ClauseItem &Item : C.Own.Own)
    Text.addItem(Item);
  for (const ClauseItem &Item : C.Own.Reductions)
    if (startsFromIdentity(C, Item))
      Text.addReduction(Item);
  for (const clang::VarDecl *V : Implicit)
    Text.addScalar(V);
  return std::move(Text.Out);
}

} // namespace acccc::gangs
