// The fix-it that declares pointers `restrict`.

#include "Frontend/Advice/Fixes.h"

#include "clang/AST/DynamicRecursiveASTVisitor.h"
#include "clang/AST/TypeLoc.h"
#include "llvm/ADT/StringExtras.h"

using namespace clang;

namespace acccc::advice {
namespace {

/// The variable that the address E is an offset from, or null.
Declared rootOf(const clang::Expr *E) {
  E = E->IgnoreParenCasts();
  if (const auto *Sum = dyn_cast<BinaryOperator>(E); Sum && Sum->isAdditiveOp())
    return rootOf(Sum->getLHS());
  if (const auto *Unary = dyn_cast<UnaryOperator>(E);
      Unary && Unary->getOpcode() == UO_AddrOf)
    return rootOf(Unary->getSubExpr());
  if (const auto *Element = dyn_cast<ArraySubscriptExpr>(E))
    return rootOf(Element->getBase());
  return syntax::variableOf(E);
}

/// Finds the functions that are given two addresses in one array.
class AliasingCalls : public ConstDynamicRecursiveASTVisitor {
public:
  explicit AliasingCalls(const Advising &Unit) {
    ShouldVisitTemplateInstantiations = true;
    for (const Decl *D : Unit.Context.getTranslationUnitDecl()->decls())
      if (!Unit.isLibrary(D))
        TraverseDecl(D);
  }

  std::set<const Decl *> Callees;

private:
  bool VisitCallExpr(const CallExpr *Call) override {
    std::set<Declared> Roots;
    for (const clang::Expr *Argument : Call->arguments())
      if (const Declared V = rootOf(Argument);
          V && Argument->getType()->isPointerType() &&
          !Roots.insert(V).second && Call->getDirectCallee())
        Callees.insert(Call->getDirectCallee()->getCanonicalDecl());
    return true;
  }
};

FixItHint qualify(Declared V, const std::string &Keyword) {
  const TypeSourceInfo *Written = V->getTypeSourceInfo();
  if (!Written || V->getType()->getContainedAutoType())
    return {};
  const auto *Parameter = dyn_cast<ParmVarDecl>(V);
  if (!Parameter || !Parameter->getOriginalType()->isArrayType())
    return FixItHint::CreateInsertion(V->getLocation(), Keyword + " ");
  // Only C has qualifiers in the brackets of a parameter.
  const auto Array = Written->getTypeLoc().getAsAdjusted<ArrayTypeLoc>();
  if (!Array || !V->getLangOpts().C99 || !Array.getLBracketLoc().isFileID())
    return {};
  return FixItHint::CreateInsertion(Array.getLBracketLoc().getLocWithOffset(1),
                                    Keyword + (Array.getSizeExpr() ? " " : ""));
}

} // namespace

bool isGivenOneArrayTwice(const Outline &Text) {
  Advising &Unit = Text.Unit;
  if (!Unit.Aliased)
    Unit.Aliased = AliasingCalls(Unit).Callees;
  return Unit.Aliased->contains(Text.Function->getCanonicalDecl());
}

bool placeRestrict(Remark &Advice, Node Loop, const Outline &Text) {
  Advising &Unit = Text.Unit;
  if (isGivenOneArrayTwice(Text))
    return false;
  std::string &Keyword = Advice.Arguments[1];
  if (!Unit.Context.getLangOpts().C99)
    Keyword = "__restrict";
  std::vector<FixItHint> Hints;
  for (const StringRef Name : llvm::split(Advice.Arguments[2], ", ")) {
    const Declared V = Text.variableNamed(Name, Loop);
    // The lowering believes the keyword only of a pointer that has no copy.
    if (!V || !V->getType()->isPointerType() || !Text.Tree.isUnchanging(V) ||
        V->getType().isRestrictQualified() ||
        Unit.Facts.isShared(Unit.Facts.reachOfValue(Text.Function, V),
                            Text.Function, Loop))
      return false;
    Hints.push_back(V->getLocation().isFileID() ? qualify(V, Keyword)
                                                : FixItHint());
  }
  Advice.Fixes = Unit.edits(Hints);
  return true;
}

} // namespace acccc::advice
