#include "Frontend/Tasks/Exclusion.h"

#include "Frontend/Lower/Syntax.h"
#include "Frontend/Tasks/TaskText.h"

using namespace clang;

namespace acccc {
namespace {

/// No `critical` can have this name.
constexpr llvm::StringLiteral AtomicSection = "atomic section";

TaskText sectionText(const TaskSite &Site, StringRef Name, TaskUnit &Unit) {
  Unit.Editor.useTasks("acccc/critical.h");
  return {"{ " + siteDeclaration(Site, Unit) + " ACCCC_CRITICAL(" +
              stringLiteral(Name) + ")",
          "}"};
}

/// Whether Test holds for an expression that S runs as a statement.
bool anyStatement(const clang::Stmt *S,
                  llvm::function_ref<bool(const clang::Expr *)> Test) {
  if (const auto *E = dyn_cast_or_null<clang::Expr>(S))
    return Test(E->IgnoreImplicit()->IgnoreParens());
  if (const auto *If = dyn_cast_or_null<IfStmt>(S))
    return anyStatement(If->getThen(), Test);
  return isa_and_nonnull<CompoundStmt>(S) &&
         llvm::any_of(S->children(), [&](const clang::Stmt *Child) {
           return anyStatement(Child, Test);
         });
}

TaskText atomicText(const TaskSite &Site, TaskUnit &Unit) {
  if (anyStatement(Site.Body, llvm::IsaPred<CXXOperatorCallExpr>))
    return sectionText(Site, AtomicSection, Unit);
  std::string Words = "omp atomic";
  for (const Clause &C : Site.syntax().Clauses)
    if (C.Spec->Kind != ClauseKind::Ignored)
      Words += " " + C.Spec->Name.str();
  return {"{ _Pragma(" + stringLiteral(Words) + ")", "}"};
}

} // namespace

void writeCritical(const TaskSite &Site, TaskUnit &Unit) {
  const Clause *Subject = Site.syntax().find(ClauseKind::Subject);
  const bool IsNamed = Subject && !Subject->Words.empty();
  wrapBody(Site, sectionText(Site, IsNamed ? Subject->Words[0] : "", Unit),
           Unit);
}

void checkAtomic(const TaskSite &Site, TaskUnit &Unit) {
  if (!anyStatement(Site.Body, [](const clang::Expr *E) {
        return syntax::targetOf(E) || isa<CXXOperatorCallExpr>(E);
      }))
    Unit.Diags.error(Site.Body->getBeginLoc(),
                     "the statement of 'atomic' must read, write or update one "
                     "variable, as in 'x += y'");
}

void writeAtomic(TaskInstances Instances, TaskUnit &Unit) {
  Unit.Editor.useTasks("acccc/tasks.h");
  const TaskSite &First = *Instances.front();
  const TaskText Text = atomicText(First, Unit);
  if (llvm::all_of(Instances, [&](const TaskSite *Site) {
        return atomicText(*Site, Unit).Before == Text.Before;
      }))
    return wrapBody(First, Text, Unit);
  const SourceRange Statement(
      Unit.Editor.next(First.Source->Introducer).getLocation(),
      Unit.Editor.throughSemicolon(First.End));
  const std::string Choice =
      forEachInstance(Instances, Unit, [&](const TaskSite &Site) {
        const TaskText Own = atomicText(Site, Unit);
        return Own.Before + Unit.Editor.textOf(Statement) + Own.After;
      });
  Unit.Editor.replace(Statement, "{ " + Choice + " }");
}

} // namespace acccc
