#include "Frontend/Lower/FunctionIndex.h"

namespace acccc::lowering {

using llvm::dyn_cast;
using llvm::isa;

FunctionIndex::FunctionIndex(const clang::FunctionDecl *Function,
                             const DirectiveIndex &Directives)
    : Directives(Directives) {
  for (const clang::ParmVarDecl *Parameter : Function->parameters())
    declare(Parameter, {});
  if (const auto *Constructor = dyn_cast<clang::CXXConstructorDecl>(Function))
    for (const clang::CXXCtorInitializer *Member : Constructor->inits())
      add(Member->getInit(), nullptr);
  add(Function->getBody(), nullptr);
}

void FunctionIndex::add(const clang::Stmt *S, const clang::Stmt *Parent) {
  const unsigned Begin = Nodes.size() + 1;
  if (!Nodes.try_emplace(S, Node{.Parent = Parent, .Begin = Begin}).second)
    return;
  if (const auto *Use = dyn_cast<clang::DeclRefExpr>(S))
    addUse(Use);
  else if (const auto *This = dyn_cast<clang::CXXThisExpr>(S))
    Uses[nullptr].push_back(This);
  else if (const auto *Jump = dyn_cast<clang::GotoStmt>(S))
    ++LabelMentions[Jump->getLabel()];
  else if (const auto *Address = dyn_cast<clang::AddrLabelExpr>(S))
    ++LabelMentions[Address->getLabel()];
  else if (const auto *Declarations = dyn_cast<clang::DeclStmt>(S))
    for (const clang::Decl *D : Declarations->decls())
      declare(D, {.Begin = Begin, .Block = blockAround(S)});
  syntax::forEachChild(S, Directives,
                       [&](const clang::Stmt *Child) { add(Child, S); });
  Nodes[S].End = Nodes.size();
}

void FunctionIndex::addUse(const clang::DeclRefExpr *Use) {
  const clang::Decl *D = Use->getDecl()->getCanonicalDecl();
  Uses[D].push_back(Use);
  if (!isUsedByName(Use))
    AddressTaken.insert(D);
  const clang::Stmt *User = parentOf(Use);
  while (llvm::isa_and_nonnull<clang::ParenExpr>(User))
    User = parentOf(User);
  const auto *Cast = llvm::dyn_cast_or_null<clang::CastExpr>(User);
  if (!Use->getType().isConstQualified() && !Use->isNonOdrUse() &&
      (!Cast || Cast->getCastKind() != clang::CK_LValueToRValue))
    Changed.insert(D);
}

void FunctionIndex::declare(const clang::Decl *D, Scope Where) {
  if (const auto *Enumeration = dyn_cast<clang::EnumDecl>(D))
    for (const clang::EnumConstantDecl *Constant : Enumeration->enumerators())
      declare(Constant, Where);
  if (const auto *Whole = dyn_cast<clang::DecompositionDecl>(D))
    for (const clang::BindingDecl *Part : Whole->bindings())
      declare(Part, Where);
  const auto *Named = dyn_cast<clang::NamedDecl>(D);
  if (!Named || isa<clang::TagDecl, clang::LabelDecl>(D))
    return;
  Scopes[Named] = Where;
  ByName[Named->getDeclName()].push_back(Named);
}

const clang::Stmt *FunctionIndex::blockAround(const clang::Stmt *S) const {
  do
    S = parentOf(S);
  while (S &&
         (Directives.find(S) ||
          isa<clang::LabelStmt, clang::SwitchCase, clang::AttributedStmt>(S)));
  return S;
}

bool FunctionIndex::isUsedByName(const clang::Expr *E) const {
  if (!E->isGLValue())
    return true;
  const clang::Stmt *Parent = parentOf(E);
  if (!Parent)
    return false;
  const auto *User = dyn_cast<clang::Expr>(Parent);
  if (!User)
    return !isa<clang::DeclStmt, clang::ReturnStmt, clang::AsmStmt,
                clang::CapturedStmt>(Parent);
  if (const auto *Cast = dyn_cast<clang::CastExpr>(User))
    return Cast->getCastKind() == clang::CK_LValueToRValue ||
           Cast->getCastKind() == clang::CK_ToVoid;
  if (const auto *Binary = dyn_cast<clang::BinaryOperator>(User);
      Binary && Binary->isCommaOp())
    return Binary->getLHS() == E || isUsedByName(User);
  if (const auto *Unary = dyn_cast<clang::UnaryOperator>(User))
    return Unary->getOpcode() != clang::UO_AddrOf && isUsedByName(User);
  return (isa<clang::ParenExpr, clang::FullExpr,
              clang::UnaryExprOrTypeTraitExpr>(User) ||
          syntax::targetOf(User) == E) &&
         isUsedByName(User);
}

llvm::ArrayRef<const clang::Expr *>
FunctionIndex::usesOf(const clang::ValueDecl *D) const {
  const auto Found = Uses.find(D ? D->getCanonicalDecl() : nullptr);
  if (Found == Uses.end())
    return {};
  return Found->second;
}

bool FunctionIndex::isInScope(const clang::NamedDecl *D,
                              const clang::Stmt *At) const {
  const auto *const Found = Scopes.find(D);
  if (Found == Scopes.end())
    return false;
  const Scope &Where = Found->second;
  const unsigned Position = Nodes.lookup(At).Begin;
  return !Where.Block ||
         (Where.Begin < Position && Position <= Nodes.lookup(Where.Block).End);
}

bool FunctionIndex::isHidden(const clang::NamedDecl *D,
                             const clang::Stmt *At) const {
  const auto Found = ByName.find(D->getDeclName());
  if (Found == ByName.end())
    return false;
  for (const clang::NamedDecl *Other : llvm::reverse(Found->second))
    if (isInScope(Other, At))
      return Other->getCanonicalDecl() != D->getCanonicalDecl();
  return false;
}

} // namespace acccc::lowering
