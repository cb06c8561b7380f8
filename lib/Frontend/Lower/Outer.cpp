// The variables that a fragment takes from outside: in a register, or in
// memory.

#include "Frontend/Data/Scalars.h"
#include "Frontend/Lower/Atomic.h"
#include "Frontend/Lower/Builder.h"

#include "clang/AST/Attr.h"

namespace acccc::lowering {
namespace {

using llvm::dyn_cast;
using llvm::isa;

/// Whether the region has a copy of V that nothing else can reach.
bool isCopied(const clang::Decl *V, const RegionSite &Site,
              const DirectiveIndex &Directives) {
  const AttachedDirective *Construct = Directives.find(Site.Root);
  return Construct &&
         llvm::any_of(Construct->Copied, [&](const clang::Decl *D) {
           return D->getCanonicalDecl() == V->getCanonicalDecl();
         });
}

/// Whether taking V's address may run its initialiser.
bool startsOnFirstUse(const clang::VarDecl *V) {
  const clang::VarDecl *Definition = V->getDefinition();
  return V->getTLSKind() == clang::VarDecl::TLS_Dynamic &&
         (!Definition ||
          (Definition->hasInit() && !Definition->hasConstantInitialization()));
}

} // namespace

Var Builder::bind(Variable V, Binding How) {
  V.IsOuter = true;
  const Var Bound = Result.Model.Variables.add(std::move(V));
  Result.Bindings[Bound] = std::move(How);
  return Bound;
}

Place Builder::outerPlace(const clang::ValueDecl *D, const clang::Expr *Use) {
  if (const auto Found = OuterPlaces.find(D->getCanonicalDecl());
      Found != OuterPlaces.end())
    return Found->second;
  const auto *V = dyn_cast<clang::VarDecl>(D);
  // What is only used for its value may be neither defined nor captured.
  const auto *Name = dyn_cast<clang::DeclRefExpr>(Use);
  const bool IsAbsent =
      V && !V->getType()->isReferenceType() &&
      (V->hasLocalStorage()
           ? Name && Name->isNonOdrUse() == clang::NOUR_Constant &&
                 !frame().Index->owns(V)
           : V->isStaticDataMember() && isConstant(V) && !V->getDefinition());
  const std::string Spelling = IsAbsent ? "" : spellingOf(D, Use);
  if (V && (Spelling.empty() || V->getType()->isArithmeticType()) && canCopy(V))
    return constantCopy(V);
  if (V && Spelling.empty() && keepsFirstValue(V))
    return constantCopy(V);
  if (Spelling.empty() || (V ? startsOnFirstUse(V) || (Task && V->getTLSKind())
                             : !isa<clang::BindingDecl>(D))) {
    const char *Kind =
        V && V->isStaticLocal() ? "the static variable " : "a use of ";
    refuse(Use, Kind + D->getNameAsString());
    return {};
  }
  if (V && !isInlining() && meansHostValue(Use, Site, Facts.Directives)) {
    const Var Value =
        bind({.Name = V->getNameAsString(), .Ty = typeOf(V->getType())},
             {.Text = Spelling});
    const Place Cell = cellFor(Value, V->getType(), Whole);
    Prologue.push_back(
        store(Cell.Address, read(Value), accessOf(Cell, Value->Ty), Here));
    return OuterPlaces[D->getCanonicalDecl()] = Cell;
  }
  const Place P =
      V && (isCopied(V, Site, Facts.Directives) || staysInRegister(V))
          ? outerScalar(V)
          : outerMemory(D, Spelling, Use);
  if (!failed())
    OuterPlaces[D->getCanonicalDecl()] = P;
  return P;
}

/// Whether nothing outside the fragment can reach V while the fragment runs.
bool Builder::staysInRegister(const clang::VarDecl *V) {
  if (!V->hasLocalStorage() || !isScalar(V->getType()) ||
      V->getType()->isReferenceType())
    return false;
  if (Task)
    return taskOwns(V);
  if (isAtomicTarget(V, *Frames.front().Index, Facts.Directives) ||
      meansDeviceCopy(V, Site, Facts.Directives))
    return false;
  return (Frames.front().Index->owns(V) || isCapturedByValue(V)) &&
         !Facts.isShared(Facts.reachOfAddress(Site.Function, V), Site.Function,
                         First);
}

/// For a region in a lambda that has its own, constant, copy of V.
bool Builder::isCapturedByValue(const clang::VarDecl *V) const {
  const auto *Method = dyn_cast<clang::CXXMethodDecl>(Site.Function);
  return Method && Method->isConst() && Method->getParent()->isLambda() &&
         llvm::any_of(Method->getParent()->captures(),
                      [&](const clang::LambdaCapture &Capture) {
                        return Capture.getCaptureKind() == clang::LCK_ByCopy &&
                               Capture.getCapturedVar() == V;
                      });
}

Place Builder::outerScalar(const clang::VarDecl *V) {
  const clang::QualType Ty = V->getType();
  const FunctionIndex &Index = *Frames.front().Index;
  const bool IsCopy = isCopied(V, Site, Facts.Directives);
  const bool IsWritable = (IsCopy || Index.owns(V)) && !Ty.isConstQualified();
  Variable Model{.Name = V->getNameAsString(), .Ty = typeOf(Ty)};
  Model.IsLiveOut = !(IsCopy && Last == Site.Root) &&
                    Facts.livenessOf(Site.Function).isLiveAfter(V, Last);
  if (Ty->isPointerType()) {
    Model.Origins = Facts.originsOf(Site.Function, V);
    Model.IsRestrict = Ty.isRestrictQualified() && Index.owns(V) &&
                       !Facts.isShared(Facts.reachOfValue(Site.Function, V),
                                       Site.Function, First);
  }
  Binding How{.Text = Model.Name};
  if (V->getStorageClass() != clang::SC_Register)
    How.Address = spellAddress(Model.Name);
  if (Ty->isScopedEnumeralType())
    How.Text = "(long)" + Model.Name;
  const Var Scalar = bind(std::move(Model), std::move(How));
  if (!Index.isAddressTaken(V))
    return {.Scalar = Scalar};

  Place Cell = cellFor(Scalar, Ty, Whole);
  const auto Source = accessOf(Cell, Scalar->Ty);
  Prologue.push_back(store(Cell.Address, read(Scalar), Source, Here));
  if (IsWritable)
    Epilogue.push_back(
        assign(Scalar, load(Scalar->Ty, Cell.Address, Source), Here));
  return Cell;
}

Place Builder::outerMemory(const clang::ValueDecl *D,
                           const std::string &Spelling,
                           const clang::Expr *Use) {
  const auto *V = dyn_cast<clang::VarDecl>(D);
  const clang::QualType Ty = D->getType();
  if (V ? V->getStorageClass() == clang::SC_Register : Use->refersToBitField())
    refuse(Use, "a use of " + D->getNameAsString() + ", which has no address");
  const clang::Decl *Latest = D->getMostRecentDecl();
  Variable Model{.Name = D->getNameAsString(),
                 .Ty = AddressType,
                 .IsLiveOut = true,
                 .IsObject = V && !Ty->isReferenceType() &&
                             !Latest->hasAttr<clang::AliasAttr>() &&
                             !Latest->hasAttr<clang::AsmLabelAttr>() &&
                             !Latest->isWeakImported(),
                 .IsReadable = !Latest->isWeakImported()};
  if (Model.IsObject) {
    const clang::RecordDecl *Record = Ty->getAsRecordDecl();
    if (!Record || !Record->hasFlexibleArrayMember())
      Model.ObjectBytes = bytesOf(Ty);
    Model.Origins = {Facts.originOf(V)};
    const clang::CXXRecordDecl *Class =
        Context.getBaseElementType(Ty)->getAsCXXRecordDecl();
    Model.IsLiveOut =
        !Frames.front().Index->owns(V) || (Class && !Class->isTrivial()) ||
        Facts.Directives.HeldScalars.contains(V->getCanonicalDecl()) ||
        Facts.livenessOf(Site.Function).isLiveAfter(V, Last) ||
        Facts.isShared(Facts.reachOfAddress(Site.Function, V), Site.Function,
                       First);
  }
  const Var Address = bind(std::move(Model), {.Text = spellAddress(Spelling)});
  Frozen.insert(Address);
  if (V && Frames.front().Index->owns(V) && !isa<clang::ParmVarDecl>(V) &&
      V->hasInit() &&
      isa<clang::LambdaExpr>(V->getInit()->IgnoreUnlessSpelledInSource()))
    OwnClosures.insert(Address);
  return placeAt(read(Address), Address->Name);
}

Expr Builder::outerThis() {
  Place &This = OuterPlaces[nullptr];
  if (!This.Address) {
    This.Address = read(bind({.Name = "this",
                              .Ty = AddressType,
                              .IsLiveOut = true,
                              .IsReadable = true},
                             {.Text = "this"}));
    Frozen.insert(This.Address->Name);
  }
  return This.Address;
}

} // namespace acccc::lowering
