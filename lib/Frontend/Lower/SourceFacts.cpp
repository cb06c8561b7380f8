#include "Frontend/Lower/SourceFacts.h"

#include "clang/AST/Attr.h"
#include "clang/Basic/Builtins.h"

#include <set>

namespace acccc::lowering {

using llvm::dyn_cast;
using llvm::isa;

/// Follows a pointer back through the assignments to local pointers, in any
/// order.
class OriginSearch {
public:
  OriginSearch(SourceFacts &Facts, const FunctionIndex &Index)
      : Facts(Facts), Index(Index) {}

  /// Each of these gives false if there is an origin that it cannot name.
  bool addVariable(const clang::VarDecl *V) {
    if (!V || !Index.owns(V) || isa<clang::ParmVarDecl>(V) ||
        !V->getType()->isPointerType() || Index.isAddressTaken(V))
      return false;
    if (!Seen.insert(V).second)
      return true;
    return (!V->hasInit() || addPointer(V->getInit())) &&
           llvm::all_of(Index.usesOf(V), [&](const clang::Expr *Use) {
             return addAssignmentsTo(Use);
           });
  }

  std::set<unsigned> Found;

private:
  bool addAssignmentsTo(const clang::Expr *Target) {
    const auto *User = dyn_cast<clang::Expr>(Index.parentOf(Target));
    if (!User)
      return true;
    if (const auto *Binary = dyn_cast<clang::BinaryOperator>(User);
        Binary && Binary->getOpcode() == clang::BO_Assign &&
        !addPointer(Binary->getRHS()))
      return false;
    return !User->isGLValue() || addAssignmentsTo(User);
  }

  bool addSite(const void *Site) {
    Found.insert(Facts.numberOrigin(Site));
    return true;
  }

  bool addPointer(const clang::Expr *E) {
    E = syntax::unwrapped(E);
    if (const auto *Cast = dyn_cast<clang::CastExpr>(E))
      return addCast(Cast);
    if (const auto *Choice = dyn_cast<clang::ConditionalOperator>(E))
      return addPointer(Choice->getTrueExpr()) &&
             addPointer(Choice->getFalseExpr());
    if (const auto *Sum = dyn_cast<clang::BinaryOperator>(E))
      return Sum->isAdditiveOp() &&
             addPointer(Sum->getLHS()->getType()->isPointerType()
                            ? Sum->getLHS()
                            : Sum->getRHS());
    if (const auto *Unary = dyn_cast<clang::UnaryOperator>(E))
      return Unary->getOpcode() == clang::UO_AddrOf &&
             addObject(Unary->getSubExpr());
    if (const auto *New = dyn_cast<clang::CXXNewExpr>(E))
      return New->getOperatorNew()->isReplaceableGlobalAllocationFunction() &&
             addSite(New);
    const auto *Call = dyn_cast<clang::CallExpr>(E);
    return Call &&
           llvm::is_contained({"malloc", "calloc", "aligned_alloc", "alloca"},
                              syntax::builtinName(Call->getDirectCallee())) &&
           addSite(Call);
  }

  bool addCast(const clang::CastExpr *Cast) {
    switch (Cast->getCastKind()) {
    case clang::CK_NullToPointer:
      return true;
    case clang::CK_NoOp:
    case clang::CK_BitCast:
      return addPointer(Cast->getSubExpr());
    case clang::CK_ArrayToPointerDecay:
      return addObject(Cast->getSubExpr());
    case clang::CK_LValueToRValue:
      return addVariable(syntax::variableOf(Cast->getSubExpr()));
    default:
      return false;
    }
  }

  bool addObject(const clang::Expr *E) {
    E = E->IgnoreParens();
    if (const auto *Element = dyn_cast<clang::ArraySubscriptExpr>(E))
      return addPointer(Element->getBase());
    const clang::VarDecl *V = syntax::variableOf(E);
    return V && !V->getType()->isReferenceType() &&
           !V->getMostRecentDecl()->hasAttr<clang::AliasAttr>() &&
           addSite(V->getCanonicalDecl());
  }

  SourceFacts &Facts;
  const FunctionIndex &Index;
  llvm::SmallPtrSet<const clang::VarDecl *, 8> Seen;
};

namespace {

bool isPlainNumber(clang::QualType Ty) {
  return Ty->isArithmeticType() && !Ty->isEnumeralType();
}

/// Looks through a function, and all that it calls, for a way to reach anything
/// but its own variables.
class PuritySearch {
public:
  explicit PuritySearch(const SourceFacts &Facts) : Facts(Facts) {}

  bool isPure(const clang::FunctionDecl *F) {
    if (F->hasAttr<clang::ConstAttr>() || Facts.isMaths(F))
      return true;
    const clang::FunctionDecl *Definition = syntax::definitionOf(F);
    if (!Definition || Definition->isCXXInstanceMember())
      return false;
    if (!Seen.insert(Definition).second)
      return true;
    bool Result = true;
    syntax::forEachDescendant(
        Definition->getBody(), Facts.Directives,
        [&](const clang::Stmt *S) { Result = Result && isHarmless(S); });
    return Result;
  }

private:
  bool isHarmless(const clang::Stmt *S) {
    if (const auto *Call = dyn_cast<clang::CallExpr>(S))
      return Call->getDirectCallee() && isPure(Call->getDirectCallee());
    if (const auto *Name = dyn_cast<clang::DeclRefExpr>(S))
      return isHarmless(Name->getDecl());
    if (const auto *Member = dyn_cast<clang::MemberExpr>(S))
      return isHarmless(Member->getMemberDecl());
    if (const auto *Declarations = dyn_cast<clang::DeclStmt>(S))
      return llvm::all_of(Declarations->decls(),
                          [&](const clang::Decl *D) { return isHarmless(D); });
    if (const auto *Cast = dyn_cast<clang::CastExpr>(S))
      return Cast->getCastKind() != clang::CK_IntegralToPointer;
    if (const auto *Default = dyn_cast<clang::CXXDefaultArgExpr>(S))
      return Default->getExpr()->isEvaluatable(Facts.Context);
    return !isa<clang::AsmStmt, clang::CXXThrowExpr, clang::CXXNewExpr,
                clang::CXXDeleteExpr, clang::CXXConstructExpr,
                clang::CXXDefaultInitExpr, clang::CXXBindTemporaryExpr,
                clang::AtomicExpr, clang::CapturedStmt>(S);
  }

  bool isHarmless(const clang::Decl *D) const {
    const auto *V = dyn_cast<clang::VarDecl>(D);
    if (!V)
      return !isa<clang::BindingDecl>(D);
    const clang::QualType Element =
        Facts.Context.getBaseElementType(V->getType());
    if (Element.isVolatileQualified() || V->hasAttr<clang::CleanupAttr>() ||
        V->needsDestruction(Facts.Context))
      return false;
    return V->hasLocalStorage() ||
           (Element.isConstQualified() && Element->isArithmeticType() &&
            V->hasInit() && V->hasConstantInitialization());
  }

  const SourceFacts &Facts;
  llvm::SmallPtrSet<const clang::FunctionDecl *, 8> Seen;
};

} // namespace

const FunctionIndex &SourceFacts::indexOf(const clang::FunctionDecl *F) {
  return Indexes.try_emplace(F, F, Directives).first->second;
}

const SourceLiveness &SourceFacts::livenessOf(const clang::FunctionDecl *F) {
  return Liveness.try_emplace(F, F->getBody(), indexOf(F), Directives)
      .first->second;
}

bool SourceFacts::isShared(const Reach &R, const clang::FunctionDecl *F,
                           const clang::Stmt *At) {
  return R.leavesFunction() ||
         llvm::any_of(R.Holders, [&](const clang::VarDecl *Holder) {
           return indexOf(F).isInScope(Holder, At);
         });
}

unsigned SourceFacts::numberOrigin(const void *Site) {
  return OriginNumbers.try_emplace(Site, OriginNumbers.size()).first->second;
}

unsigned SourceFacts::originOf(const clang::VarDecl *Object) {
  return numberOrigin(Object->getCanonicalDecl());
}

std::vector<unsigned> SourceFacts::originsOf(const clang::FunctionDecl *F,
                                             const clang::VarDecl *Pointer) {
  if (!indexOf(F).owns(Pointer))
    return {};
  const auto [Entry, IsNew] = Origins.try_emplace(Pointer);
  if (OriginSearch Search(*this, indexOf(F));
      IsNew && Search.addVariable(Pointer))
    Entry->second.assign(Search.Found.begin(), Search.Found.end());
  return Entry->second;
}

bool SourceFacts::isPure(const clang::FunctionDecl *F) {
  const auto [Entry, IsNew] = Purity.try_emplace(F);
  if (IsNew)
    Entry->second = F->hasPrototype() && !F->isVariadic() &&
                    !F->isCXXInstanceMember() &&
                    isPlainNumber(F->getReturnType()) &&
                    llvm::all_of(F->parameters(),
                                 [](const clang::ParmVarDecl *Parameter) {
                                   return isPlainNumber(Parameter->getType());
                                 }) &&
                    PuritySearch(*this).isPure(F);
  return Entry->second;
}

bool SourceFacts::isMaths(const clang::FunctionDecl *F) const {
  const llvm::StringRef Name = syntax::builtinName(F);
  const clang::Builtin::Context &Builtins = Context.BuiltinInfo;
  const unsigned Id = F->getBuiltinID();
  if (Name.empty() || Builtins.isTSBuiltin(Id) ||
      Context.Idents.get(("__builtin_" + Name).str()).getBuiltinID() == 0)
    return false;
  if (!Builtins.isConst(Id) && !Builtins.isConstWithoutErrnoAndExceptions(Id) &&
      !Builtins.isConstWithoutExceptions(Id))
    return false;
  if (Builtins.hasCustomTypechecking(Id))
    return Name.starts_with("is") || Name == "signbit" || Name == "fpclassify";
  return !F->param_empty() &&
         llvm::all_of(F->parameters(), [](const clang::ParmVarDecl *Parameter) {
           return isPlainNumber(Parameter->getType());
         });
}

} // namespace acccc::lowering
