// What a fragment takes from outside, and how the user's function spells it.

#include "Frontend/Data/Scalars.h"
#include "Frontend/Lower/Atomic.h"
#include "Frontend/Lower/Builder.h"

#include "clang/AST/Attr.h"
#include "clang/AST/DeclTemplate.h"
#include "clang/AST/DynamicRecursiveASTVisitor.h"
#include "clang/Lex/Lexer.h"

namespace acccc::lowering {
namespace {

using llvm::dyn_cast;
using llvm::isa;

/// The largest constant table that is rebuilt if it cannot be named.
constexpr std::int64_t MostCopiedBytes = 4096;

bool isConstant(const clang::VarDecl *V) {
  const clang::ASTContext &Context = V->getASTContext();
  const clang::VarDecl *Definition = nullptr;
  const clang::Expr *Init = V->getAnyInitializer(Definition);
  return Init && !Init->isValueDependent() && !isa<clang::ParmVarDecl>(V) &&
         !V->isWeak() && V->getType().isConstantStorage(Context, true, false) &&
         (V->hasGlobalStorage() ? Definition->hasConstantInitialization()
                                : V->isUsableInConstantExpressions(Context)) &&
         Definition->evaluateValue();
}

/// Whether the region has a copy of V that nothing else can reach.
bool isCopied(const clang::Decl *V, const RegionSite &Site,
              const DirectiveIndex &Directives) {
  const AttachedDirective *Construct = Directives.find(Site.Root);
  return Construct &&
         llvm::any_of(Construct->Copied, [&](const clang::Decl *D) {
           return D->getCanonicalDecl() == V->getCanonicalDecl();
         });
}

/// Counts the mentions of a variable that do more than read its value.
class OtherUses : public clang::ConstDynamicRecursiveASTVisitor {
public:
  OtherUses(const clang::VarDecl *V, const clang::Stmt *Scope) : V(V) {
    ShouldVisitImplicitCode = true;
    TraverseStmt(Scope);
  }
  int Count = 0;

private:
  bool VisitDeclRefExpr(const clang::DeclRefExpr *Name) override {
    Count += Name->getDecl() == V;
    return true;
  }
  bool VisitImplicitCastExpr(const clang::ImplicitCastExpr *Cast) override {
    const auto *Name =
        dyn_cast<clang::DeclRefExpr>(Cast->getSubExpr()->IgnoreParens());
    Count -= Cast->getCastKind() == clang::CK_LValueToRValue && Name &&
             Name->getDecl() == V;
    return true;
  }

  const clang::VarDecl *V;
};

/// Whether V is a static local number that lacks only the word `const`.
bool keepsFirstValue(const clang::VarDecl *V) {
  const auto *Owner = dyn_cast<clang::FunctionDecl>(V->getDeclContext());
  return Owner && V->isStaticLocal() && !V->hasAttrs() &&
         V->getType()->isArithmeticType() &&
         !V->getType().isVolatileQualified() && V->hasInit() &&
         V->hasConstantInitialization() && V->evaluateValue() &&
         OtherUses(V, Owner->getBody()).Count == 0;
}

/// Whether taking V's address may run its initialiser.
bool startsOnFirstUse(const clang::VarDecl *V) {
  const clang::VarDecl *Definition = V->getDefinition();
  return V->getTLSKind() == clang::VarDecl::TLS_Dynamic &&
         (!Definition ||
          (Definition->hasInit() && !Definition->hasConstantInitialization()));
}

/// Whether D is in an unnamed namespace, and something of its name further out
/// would be found first.
bool isOvershadowed(const clang::NamedDecl *D) {
  const clang::DeclContext *Parent = D->getDeclContext()->getRedeclContext();
  for (; const auto *Space = dyn_cast<clang::NamespaceDecl>(Parent);) {
    if (!Space->isAnonymousNamespace())
      break;
    Parent = Parent->getParent()->getRedeclContext();
    if (!Parent->lookup(D->getDeclName()).empty())
      return true;
  }
  return false;
}

bool isPackElement(const clang::NamedDecl *D) {
  const auto *F = dyn_cast<clang::FunctionDecl>(D->getDeclContext());
  const clang::FunctionDecl *Pattern =
      F && isa<clang::ParmVarDecl>(D) ? F->getTemplateInstantiationPattern()
                                      : nullptr;
  return Pattern &&
         llvm::any_of(Pattern->parameters(), [&](const clang::ParmVarDecl *P) {
           return P->isParameterPack() && P->getDeclName() == D->getDeclName();
         });
}

/// The name of D from the global namespace; empty if it passes through a
/// template or anything that is not public.
std::string qualifiedName(const clang::NamedDecl *D) {
  const clang::DeclContext *Parent = D->getDeclContext()->getRedeclContext();
  const auto *Space = dyn_cast<clang::NamespaceDecl>(D);
  const bool IsUnnamedSpace = Space && Space->isAnonymousNamespace();
  if ((!IsUnnamedSpace && (!D->getIdentifier() || isOvershadowed(D))) ||
      Parent->isFunctionOrMethod() ||
      (Parent->isRecord() && D->getAccess() != clang::AS_public) ||
      isa<clang::ClassTemplateSpecializationDecl,
          clang::VarTemplateSpecializationDecl>(D))
    return "";
  std::string Prefix =
      Parent->isTranslationUnit()
          ? "::"
          : qualifiedName(llvm::cast<clang::NamedDecl>(Parent));
  if (Prefix.empty() || IsUnnamedSpace)
    return Prefix;
  return Prefix + D->getNameAsString() + (isa<clang::ValueDecl>(D) ? "" : "::");
}

/// A size of the array that Text names, whose type is Ty, by way of sizeof.
std::string spellExtent(std::string Text, clang::QualType Ty,
                        const clang::Expr *Size,
                        const clang::ASTContext &Context) {
  for (Ty = Ty.getNonReferenceType();
       !Ty.isNull() && Ty->isVariablyModifiedType(); Text.insert(0, "*")) {
    const clang::ArrayType *Array = Context.getAsArrayType(Ty);
    const auto *Variable =
        llvm::dyn_cast_or_null<clang::VariableArrayType>(Array);
    if (Variable && Variable->getSizeExpr() == Size)
      return llvm::formatv("(long)(sizeof *{0} ? sizeof {0} / sizeof *{0} : 0)",
                           Text);
    Ty = Array ? Array->getElementType() : Ty->getPointeeType();
  }
  return "";
}

} // namespace

Var Builder::bind(Variable V, Binding How) {
  V.IsOuter = true;
  const Var Bound = Result.Model.Variables.add(std::move(V));
  Result.Bindings[Bound] = std::move(How);
  return Bound;
}

/// Empty if D has no name just before the fragment.
std::string Builder::spellingOf(const clang::NamedDecl *D,
                                const clang::Expr *Use) {
  const FunctionIndex &Index = *Frames.front().Index;
  const clang::SourceManager &Sources = Context.getSourceManager();
  if (!D->getIdentifier() || isPackElement(D))
    return "";
  std::string Name = D->getNameAsString();
  if (D->getLexicalDeclContext()->isFunctionOrMethod()) {
    // The region's own text may name what a lambda captures or a handler takes.
    const bool IsVisible =
        Index.declares(D) ? Index.isInScope(D, First) : !isInlining();
    return IsVisible && !Index.isHidden(D, First) ? Name : "";
  }
  const bool IsDeclared =
      llvm::any_of(D->redecls(), [&](const clang::Decl *Declaration) {
        return !Declaration->getLexicalDeclContext()->isFunctionOrMethod() &&
               !Declaration->isImplicit() &&
               Sources.isBeforeInTranslationUnit(Declaration->getLocation(),
                                                 First->getBeginLoc());
      });
  if (!Context.getLangOpts().CPlusPlus)
    return IsDeclared && !Index.isHidden(D, First) ? Name : "";
  if (std::string Full = qualifiedName(D); IsDeclared && !Full.empty())
    return Full;
  // A static member of a class, as the region itself names it.
  const auto *Written = llvm::dyn_cast_or_null<clang::DeclRefExpr>(Use);
  return !isInlining() && Written && !Written->hasQualifier() &&
                 !Written->hasExplicitTemplateArgs()
             ? Name
             : "";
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

/// Whether V is a constant whose address tells the program nothing.
bool Builder::canCopy(const clang::VarDecl *V) {
  if (!isConstant(V) || V->getType()->isReferenceType() ||
      bytesOf(V->getType()) > MostCopiedBytes)
    return false;
  const Reach &Address = Facts.reachOfAddress(frame().Function, V);
  if (Address.IsCompared && !V->getType()->isArrayType())
    return false;
  return isInlining() ? !Address.leavesFunction()
                      : !Facts.isShared(Address, Site.Function, First);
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

std::string Builder::spellAddress(const std::string &Lvalue) const {
  return Context.getLangOpts().CPlusPlus ? "__builtin_addressof(" + Lvalue + ")"
                                         : "&" + Lvalue;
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

/// The caller passes an equal literal, which lasts as long as the program.
Place Builder::outerText(const clang::StringLiteral *Text) {
  std::string Spelling;
  llvm::raw_string_ostream Stream(Spelling);
  Text->outputString(Stream);
  // It would be read back as a trigraph.
  if (Context.getLangOpts().Trigraphs &&
      llvm::StringRef(Spelling).contains("??"))
    refuseExpression(Text);
  Place &Known = Texts[Spelling];
  if (!Known.Address) {
    const Var Address = bind({.Name = "text",
                              .Ty = AddressType,
                              .IsObject = true,
                              .ObjectBytes = bytesOf(Text->getType()),
                              .IsReadable = true},
                             {.Text = Spelling});
    Frozen.insert(Address);
    Known = placeAt(read(Address), Spelling);
  }
  return Known;
}

Place Builder::constantCopy(const clang::VarDecl *V) {
  Place &Known = ConstantCopies[V->getCanonicalDecl()];
  if (Known.Address)
    return Known;
  const clang::VarDecl *Definition = nullptr;
  V->getAnyInitializer(Definition);
  const clang::QualType Ty = Definition->getType();
  Place Copy = allocate(V->getNameAsString(), Ty, Whole);
  append(Prologue, collect([&] {
           initializeConstant(Copy, Ty, *Definition->evaluateValue());
         }));
  if (!failed())
    Known = Copy;
  return Copy;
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

/// Null if the function has no name here, or may have no address.
Expr Builder::functionAddress(const clang::FunctionDecl *F) {
  if (const auto Found = OuterPlaces.find(F->getCanonicalDecl());
      Found != OuterPlaces.end())
    return Found->second.Address;
  const bool IsCxx = Context.getLangOpts().CPlusPlus;
  std::string Text = spellingOf(F, nullptr);
  if (Text.empty() || F->getPrimaryTemplate() || F->getBuiltinID() != 0 ||
      F->hasAttr<clang::OverloadableAttr>() ||
      (!IsCxx && F->getMostRecentDecl()->isInlined() &&
       F->isExternallyVisible()))
    return nullptr;
  if (IsCxx)
    Text = llvm::formatv("static_cast<{0}>({1})",
                         Context.getPointerType(F->getType())
                             .getCanonicalType()
                             .getAsString(Context.getPrintingPolicy()),
                         Text);
  const Var Address =
      bind({.Name = F->getNameAsString(), .Ty = AddressType}, {.Text = Text});
  return OuterPlaces[F->getCanonicalDecl()].Address = read(Address);
}

void Builder::captureExtents(clang::QualType Ty) {
  syntax::forEachExtent(Ty, [&](const clang::Expr *Size) {
    const Expr Extent = freeze(convert(IndexType, value(Size)));
    frame().Extents[Size] = Extent;
  });
}

Expr Builder::extentOf(const clang::VariableArrayType *Array) {
  const clang::Expr *Size = Array->getSizeExpr();
  for (const Frame &Open : llvm::reverse(Frames))
    if (const auto Found = Open.Extents.find(Size); Found != Open.Extents.end())
      return Found->second;
  if (Size && !isInlining())
    if (Expr Extent = outerExtent(Size))
      return Frames.front().Extents[Size] = Extent;
  refuse(Statement, "an array whose extent is not known here");
  return index(1);
}

/// The extent is what Size came to when its type was declared. Size itself is
/// better if it is sure to give the same, since the loops' bounds use its
/// names.
Expr Builder::outerExtent(const clang::Expr *Size) {
  if (isUnchanging(Size))
    return convert(IndexType, value(Size));
  for (const clang::NamedDecl *D : frame().Index->declarations()) {
    const auto *V = dyn_cast<clang::VarDecl>(D);
    const auto *Alias = dyn_cast<clang::TypedefNameDecl>(D);
    if (!V && !Alias)
      continue;
    const std::string Name = D->getNameAsString();
    const std::string Text =
        V ? spellExtent(Name, V->getType(), Size, Context)
          : spellExtent("*(" + Name + " *)0", Alias->getUnderlyingType(), Size,
                        Context);
    if (!Text.empty() && !spellingOf(D, nullptr).empty())
      return read(
          bind({.Name = Name + "_extent", .Ty = IndexType}, {.Text = Text}));
  }
  return nullptr;
}

bool Builder::namesAreVisible(const clang::Expr *E) {
  bool Visible = !E->HasSideEffects(Context);
  syntax::forEachDescendant(E, Facts.Directives, [&](const clang::Stmt *S) {
    const auto *Name = dyn_cast<clang::DeclRefExpr>(S);
    if (Name && !isa<clang::EnumConstantDecl>(Name->getDecl()))
      Visible = Visible && !spellingOf(Name->getDecl(), nullptr).empty();
  });
  return Visible;
}

bool Builder::isUnchanging(const clang::Expr *E) {
  bool Holds = namesAreVisible(E);
  syntax::forEachDescendant(E, Facts.Directives, [&](const clang::Stmt *S) {
    const auto *Cast = dyn_cast<clang::CastExpr>(S);
    if (isa<clang::CallExpr>(S))
      Holds = false;
    if (!Cast || Cast->getCastKind() != clang::CK_LValueToRValue)
      return;
    const clang::VarDecl *V = syntax::variableOf(Cast->getSubExpr());
    Holds &= V && (isConstant(V) || (frame().Index->isUnchanging(V) &&
                                     !frame().Index->isAddressTaken(V)));
  });
  return Holds;
}

} // namespace acccc::lowering
