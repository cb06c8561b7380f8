#include "Frontend/Tasks/Check/LostWrites.h"

#include "Frontend/Pragma/FixIts.h"
#include "Frontend/Tasks/Uses.h"

#include "clang/AST/ExprCXX.h"
#include "clang/Basic/SourceManager.h"

namespace acccc {
namespace {

using llvm::dyn_cast;

/// The variable that holds the lvalue E, with no pointer between them.
const clang::ValueDecl *holderOf(const clang::Expr *E) {
  E = E->IgnoreParenImpCasts();
  if (const auto *Member = dyn_cast<clang::MemberExpr>(E))
    return Member->isArrow() ? nullptr : holderOf(Member->getBase());
  if (const auto *Element = dyn_cast<clang::ArraySubscriptExpr>(E)) {
    const clang::Expr *Base = Element->getBase()->IgnoreParenImpCasts();
    return Base->getType()->isArrayType() ? holderOf(Base) : nullptr;
  }
  if (const auto *Call = dyn_cast<clang::CXXOperatorCallExpr>(E)) {
    // A view, such as std::span, gives its elements from a constant object.
    const auto *Method =
        llvm::dyn_cast_or_null<clang::CXXMethodDecl>(Call->getDirectCallee());
    return Method && !Method->isConst() &&
                   Call->getOperator() == clang::OO_Subscript
               ? holderOf(Call->getArg(0))
               : nullptr;
  }
  const auto *Name = dyn_cast<clang::DeclRefExpr>(E);
  return Name ? Name->getDecl() : nullptr;
}

bool assigns(const clang::Stmt *S, const clang::VarDecl *Variable) {
  if (const auto *Binary = dyn_cast<clang::BinaryOperator>(S))
    return Binary->isAssignmentOp() && holderOf(Binary->getLHS()) == Variable;
  if (const auto *Unary = dyn_cast<clang::UnaryOperator>(S))
    return Unary->isIncrementDecrementOp() &&
           holderOf(Unary->getSubExpr()) == Variable;
  const auto *Call = dyn_cast<clang::CXXOperatorCallExpr>(S);
  return Call && Call->isAssignmentOp() &&
         holderOf(Call->getArg(0)) == Variable;
}

/// Whether the text after the task names the variable, other than in a task.
bool isNamedLater(const clang::Stmt *S, const clang::VarDecl *Variable,
                  const TaskSite &Site, const TaskBodies &Bodies) {
  if (!S)
    return false;
  if (const auto *Name = dyn_cast<clang::DeclRefExpr>(S))
    return Name->getDecl() == Variable &&
           Bodies.Unit.Context.getSourceManager().isBeforeInTranslationUnit(
               Site.End, Name->getLocation());
  if (const TaskSite *Task = Bodies.Directory.ByMarker.lookup(S);
      Task && makesTasks(*Task) &&
      !anyDescendant(S, [&](const clang::Stmt *In) {
        return In == Site.Statement && In != S;
      }))
    return false;
  return llvm::any_of(S->children(), [&](const clang::Stmt *Child) {
    return isNamedLater(Child, Variable, Site, Bodies);
  });
}

bool losesWrite(const TaskSite &Site, const TaskCapture &Capture,
                TaskBodies &Bodies) {
  const auto *Variable = dyn_cast<clang::VarDecl>(Capture.Variable);
  return Variable && Capture.Is == TaskCapture::FirstPrivate &&
         Capture.Why == TaskCapture::Default &&
         anyDescendant(
             Site.Body,
             [&](const clang::Stmt *S) { return assigns(S, Variable); }) &&
         isNamedLater(Site.Function->getBody(), Variable, Site, Bodies) &&
         Bodies.Facts.livenessOf(Site.Function)
             .isLiveAfter(Variable, Site.Statement);
}

} // namespace

void warnOfLostWrites(TaskBodies &Bodies) {
  for (const TaskSite &Site : Bodies.Unit.Sites) {
    if (!makesTasks(Site) || !Site.Function || isAuto(Site) ||
        Site.syntax().find(ClauseKind::Default))
      continue;
    for (const TaskCapture &Capture : Site.Captures)
      if (losesWrite(Site, Capture, Bodies))
        Bodies.Unit.Diags.warnOfClause(
            {.Kind = RemarkKind::WriteLost,
             .Where = Bodies.placeOf(Site),
             .Arguments = {Capture.Variable->getNameAsString()}},
            appendClause(*Site.Source,
                         "shared(" + Capture.Variable->getNameAsString() + ")",
                         Bodies.Unit.Context));
  }
}

} // namespace acccc
