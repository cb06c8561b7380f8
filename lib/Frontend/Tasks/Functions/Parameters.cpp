#include "Frontend/Tasks/Functions/Parameters.h"

#include "Frontend/Tasks/Items.h"
#include "Frontend/Tasks/Reductions.h"
#include "Frontend/Tasks/Uses.h"

#include "clang/AST/Expr.h"

using namespace clang;

namespace acccc {
namespace {

bool isByValue(const ValueDecl *V) {
  return isa_and_nonnull<ParmVarDecl>(V) && !V->getType()->isReferenceType();
}

bool holdsCall(const clang::Stmt *S) {
  return S && (isa<CallExpr>(S) || llvm::any_of(S->children(), holdsCall));
}

/// Whether the data is the task's own copy of an argument. What a class gives
/// through a subscript or a call may lie elsewhere.
bool isArgumentItself(const TaskAccess &Access) {
  return isByValue(Access.Root) && Access.Indirections == 0 &&
         Access.Base->isLValue() && !holdsCall(Access.Base) &&
         (Access.Syntax->Steps.empty() ||
          Access.Base->getType()->isArrayType());
}

void dropOwnAccesses(TaskSite &Site, std::vector<TaskAccess> &Accesses,
                     Diagnoser &Diags) {
  llvm::erase_if(Accesses, [&](const TaskAccess &Access) {
    if (!isArgumentItself(Access))
      return false;
    const SourceLocation Where =
        Site.Source->Places[Access.Syntax->Tokens.Begin];
    const std::string Clause =
        Access.From->Spec->Name.str() + "(" + Access.Text + ")";
    std::string Why = "'" + Access.Root->getNameAsString() +
                      "' is passed by value, so the task has its own copy";
    if (Access.Base->getType()->isPointerType())
      Why += "; write '*" + Access.Text + "' or '[n]" + Access.Text +
             "' for the data";
    if (llvm::is_contained({ClauseKind::In, ClauseKind::TaskCopyIn},
                           Access.kind()))
      Diags.warnIgnored(Where, Clause, Why);
    else
      Diags.error(Where, "'" + Clause + "' is not allowed: " + Why);
    return true;
  });
}

TaskCapture defaultCapture(const ValueDecl *V) {
  return {.Variable = V,
          .Is = isByValue(V) ? TaskCapture::FirstPrivate : TaskCapture::Shared};
}

/// Why a data-sharing clause cannot be followed for V; empty if it can.
StringRef whyUnshared(const ValueDecl *V, ClauseKind Kind) {
  if (Kind == ClauseKind::Shared)
    return isByValue(V) ? "the parameter is passed by value" : "";
  return isa<ParmVarDecl>(V) ? "" : "only a parameter can have a copy";
}

void applySharingClause(TaskSite &Site, const Clause &C, unsigned Id,
                        Diagnoser &Diags) {
  const Directive &D = Site.syntax();
  const TokenRange Tokens = D.Operands[Id].Tokens;
  const SourceLocation Where = Site.Source->Places[Tokens.Begin];
  const ValueDecl *V = declarationNamedBy(Site.Operands[Id]);
  if (!V && D.textOf(Tokens) != "this")
    Diags.error(Where, "'" + D.textOf(Tokens) + "' is not a variable, which '" +
                           C.Spec->Name + "' needs");
  if (!V)
    return;
  if (const StringRef Why = whyUnshared(V, C.Spec->Kind); !Why.empty())
    return Diags.warnIgnored(
        Where, C.Spec->Name.str() + "(" + D.textOf(Tokens) + ")", Why);
  if (C.Spec->Kind != ClauseKind::Shared)
    Site.Captures[cast<ParmVarDecl>(V)->getFunctionScopeIndex()] = {
        V, TaskCapture::FirstPrivate, TaskCapture::Explicit, Site.Operands[Id]};
}

void shareParameters(TaskSite &Site, TaskUnit &Unit) {
  using enum ClauseKind;
  for (const ParmVarDecl *P : Site.Function->parameters())
    Site.Captures.push_back(defaultCapture(P));
  std::vector<const clang::Stmt *> Callback;
  for (const Clause &C : Site.syntax().Clauses)
    for (const Clause::Value &Value : C.Values)
      if (llvm::is_contained({Shared, FirstPrivate, Private}, C.Spec->Kind))
        applySharingClause(Site, C, Value.Id.value_or(0), Unit.Diags);
      else if (C.Spec->Kind == OnReady)
        Callback.push_back(Site.Operands[Value.Id.value_or(0)]);
  const OuterUses Uses = outerUsesIn(Callback, Unit.Reader);
  for (const ValueDecl *V : Uses.keys())
    Site.ReadyCaptures.push_back(defaultCapture(V));
}

/// The function can be handed a private copy in place of all that a parameter
/// leads to, but not of a global, a member, or one part among others.
OuterUses replaceableTargets(const TaskSite &Site,
                             const FunctionDecl &Declared) {
  OuterUses Uses;
  for (const TaskAccess &Access : Site.Accesses) {
    const auto *Unary = dyn_cast<UnaryOperator>(Access.Base);
    const auto *P = dyn_cast_or_null<ParmVarDecl>(
        declarationNamedBy(Unary ? Unary->getSubExpr() : Access.Base));
    // An instantiation takes the names of its parameters from the definition.
    if (P && P->getFunctionScopeIndex() < Declared.getNumParams() &&
        Declared.getParamDecl(P->getFunctionScopeIndex())->getName() ==
            P->getName())
      Uses[P].Mentions.push_back(Access.Base);
  }
  return Uses;
}

} // namespace

void readFunctionClauses(TaskSite &Site, const FunctionDecl &Declared,
                         TaskUnit &Unit) {
  readClauses(Site, Unit);
  dropOwnAccesses(Site, Site.Accesses, Unit.Diags);
  dropOwnAccesses(Site, Site.Copies, Unit.Diags);
  shareParameters(Site, Unit);
  if (!Unit.Diags.sawError())
    planReductions(Site, replaceableTargets(Site, Declared), Unit);
}

} // namespace acccc
