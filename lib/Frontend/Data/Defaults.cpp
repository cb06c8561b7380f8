#include "Frontend/Data/Defaults.h"

#include "Frontend/Pragma/Reader.h"

using namespace clang;

namespace acccc {
namespace {

using Node = const clang::Stmt *;

bool hasDefault(const RegionSite &Site, const DirectiveIndex &Index,
                StringRef Kind) {
  for (const AttachedDirective *A : directivesOver(Site, Index))
    if (const Clause *Default = A->Source->Syntax.find(ClauseKind::Default))
      return Default->Words.front() == Kind;
  return false;
}

/// What the clauses on, around and inside a region name.
std::vector<const clang::Expr *> namedIn(const RegionSite &Site,
                                         const DirectiveIndex &Index) {
  std::vector<const AttachedDirective *> All = directivesOver(Site, Index);
  syntax::forEachDescendant(Site.Root, Index, [&](Node S) {
    if (const AttachedDirective *Inner = Index.find(S))
      All.push_back(Inner);
  });
  std::vector<const clang::Expr *> Bases;
  for (const AttachedDirective *A : All)
    for (const ClauseItem &Item : llvm::concat<const ClauseItem>(
             A->Data, A->Own, A->Private, A->Reductions))
      Bases.push_back(Item.Base);
  return Bases;
}

/// The variable, or the member of `this`, that S itself names; else null.
const ValueDecl *nameIn(Node S) {
  const auto *Member = dyn_cast<MemberExpr>(S);
  if (Member && isa<CXXThisExpr>(Member->getBase()->IgnoreParenImpCasts()))
    return dyn_cast<FieldDecl>(Member->getMemberDecl());
  const auto *Name = dyn_cast<DeclRefExpr>(S);
  const auto *Variable = Name ? dyn_cast<VarDecl>(Name->getDecl()) : nullptr;
  return Variable ? Variable->getCanonicalDecl() : nullptr;
}

/// What a clause's item is a part of. Null stands for `this`.
const ValueDecl *rootOf(const clang::Expr *E) {
  E = E->IgnoreParenImpCasts();
  if (const ValueDecl *Named = nameIn(E))
    return Named;
  if (const auto *Element = dyn_cast<ArraySubscriptExpr>(E))
    return rootOf(Element->getBase());
  if (const auto *Operator = dyn_cast<CXXOperatorCallExpr>(E))
    return rootOf(Operator->getArg(0));
  return isa<MemberExpr, UnaryOperator>(E)
             ? rootOf(cast<clang::Expr>(*E->child_begin()))
             : nullptr;
}

bool isConstant(const ValueDecl *D) {
  const auto *Variable = dyn_cast<VarDecl>(D);
  return Variable && !isa<ParmVarDecl>(D) && D->getType()->isArithmeticType() &&
         D->getType().isConstQualified() && Variable->hasInit() &&
         Variable->getInit()->isEvaluatable(D->getASTContext());
}

} // namespace

const AttachedDirective *directiveOf(const RegionSite &Site,
                                     const DirectiveIndex &Index) {
  const AttachedDirective *Own = Index.find(Site.Root);
  return Own && Own->IsRegion ? Own : nullptr;
}

std::vector<const AttachedDirective *>
directivesOver(const RegionSite &Site, const DirectiveIndex &Index) {
  std::vector<const AttachedDirective *> All;
  if (const AttachedDirective *Own = directiveOf(Site, Index))
    All.push_back(Own);
  llvm::append_range(All, llvm::reverse(Site.Enclosing));
  return All;
}

void checkDefaultNone(const RegionSite &Site, const DirectiveIndex &Index,
                      Diagnoser &Diags) {
  if (Site.IsAutomatic || !hasDefault(Site, Index, "none"))
    return;
  std::set<const Decl *> Settled;
  for (const clang::Expr *Base : namedIn(Site, Index))
    Settled.insert(rootOf(Base));
  llvm::DenseSet<Node> Unevaluated;
  syntax::forEachDescendant(Site.Root, Index, [&](Node S) {
    if (const auto *Declarations = dyn_cast<DeclStmt>(S))
      Settled.insert(Declarations->decl_begin(), Declarations->decl_end());
    if (const auto *Handler = dyn_cast<CXXCatchStmt>(S);
        Handler && Handler->getExceptionDecl())
      Settled.insert(Handler->getExceptionDecl());
    // A loop's counter is private.
    const auto *Loop = dyn_cast<ForStmt>(S);
    if (const clang::Expr *Counter = Loop && Loop->getInit()
                                         ? syntax::targetOf(Loop->getInit())
                                         : nullptr;
        Counter && syntax::variableOf(Counter))
      Settled.insert(rootOf(Counter));
    if (isa<UnaryExprOrTypeTraitExpr>(S))
      syntax::forEachDescendant(S, Index,
                                [&](Node Part) { Unevaluated.insert(Part); });
  });
  syntax::forEachDescendant(Site.Root, Index, [&](Node S) {
    const ValueDecl *Named = nameIn(S);
    if (Named && !Unevaluated.contains(S) && !isConstant(Named) &&
        !(isa<FieldDecl>(Named) && Settled.contains(nullptr)) &&
        Settled.insert(Named).second)
      Diags.error(S->getBeginLoc(),
                  "'" + Named->getNameAsString() +
                      "' needs a data clause under 'default(none)'");
  });
}

std::vector<Mention> presentByDefault(const RegionSite &Site,
                                      const DirectiveIndex &Index,
                                      const ASTContext &Context) {
  if (!hasDefault(Site, Index, "present"))
    return {};
  const std::vector<const clang::Expr *> Named = namedIn(Site, Index);
  std::vector<Mention> Unnamed;
  std::set<std::string> Seen;
  for (Mention &Use : mentionsIn(Site.Root, Site.Root, nullptr, Index, Context))
    if (Use.IsPlainArray && Seen.insert(Use.Name).second &&
        llvm::none_of(Named, [&](const clang::Expr *Base) {
          return Use.isNamedBy(Base);
        }))
      Unnamed.push_back(std::move(Use));
  return Unnamed;
}

} // namespace acccc
