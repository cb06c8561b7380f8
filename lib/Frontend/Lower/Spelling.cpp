// How the user's function can name a thing, just before a fragment.

#include "Frontend/Lower/Builder.h"

#include "clang/AST/Attr.h"
#include "clang/AST/DeclTemplate.h"

namespace acccc::lowering {
namespace {

using llvm::dyn_cast;
using llvm::isa;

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

} // namespace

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

std::string Builder::spellAddress(const std::string &Lvalue) const {
  return Context.getLangOpts().CPlusPlus ? "__builtin_addressof(" + Lvalue + ")"
                                         : "&" + Lvalue;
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

bool Builder::namesAreVisible(const clang::Expr *E) {
  bool Visible = !E->HasSideEffects(Context);
  syntax::forEachDescendant(E, Facts.Directives, [&](const clang::Stmt *S) {
    const auto *Name = dyn_cast<clang::DeclRefExpr>(S);
    if (Name && !isa<clang::EnumConstantDecl>(Name->getDecl()))
      Visible = Visible && !spellingOf(Name->getDecl(), nullptr).empty();
  });
  return Visible;
}

} // namespace acccc::lowering
