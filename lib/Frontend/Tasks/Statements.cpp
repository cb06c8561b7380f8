#include "Frontend/Tasks/Statements.h"

#include "Frontend/Tasks/AccessCalls.h"
#include "Frontend/Tasks/Exclusion.h"
#include "Frontend/Tasks/Loops/Chunks.h"
#include "Frontend/Tasks/PlainCode.h"

#include "clang/AST/ASTContext.h"
#include "clang/AST/ExprCXX.h"
#include "clang/AST/StmtCXX.h"
#include "llvm/Support/FormatVariadic.h"

using namespace clang;

namespace acccc {
namespace {

using llvm::formatv;

constexpr const char *Wait = "acccc_taskwait();";

/// Comparing bytes gives the order that either kind of dependences asks for.
void checkAssertion(const Pragma &P, Diagnoser &Diags) {
  for (std::string Claim : P.Syntax.Clauses.front().Words) {
    llvm::erase_if(Claim, [](char C) { return C == ' ' || C == '"'; });
    if (!StringRef(Claim).starts_with("version.dependencies"))
      Diags.warnIgnored(P.where(), "assert",
                        "acccc has no setting for '" + Claim + "'");
  }
}

void checkDeclaredReduction(const Pragma &P, Diagnoser &Diags) {
  const TokenRange Tokens = P.Syntax.Clauses.front().Tokens;
  const auto Colons = llvm::count_if(
      ArrayRef(P.Syntax.Tokens).slice(Tokens.Begin, Tokens.End - Tokens.Begin),
      [](const PragmaToken &T) { return T.Text == ":"; });
  if (Colons < 2)
    Diags.error(P.Places[Tokens.End - 1],
                "expected 'declare reduction(name : types : combiner)'");
}

/// Gives the runtime a task that has accesses and no body.
std::string handOver(StringRef Function, TaskInstances Instances,
                     TaskUnit &Unit) {
  const std::string Calls =
      forEachInstance(Instances, Unit, [](const TaskSite &Site) {
        std::string Text;
        for (const TaskAccess &Access :
             llvm::concat<const TaskAccess>(Site.Accesses, Site.Copies))
          if (Access.kind() != ClauseKind::Reduction)
            Text += accessCall(Site, Access);
        return Text;
      });
  const bool Flushes = !Instances.front()->syntax().find(ClauseKind::NoFlush);
  return formatv(
      "{{ {0}acccc_task *{1} = acccc_task_open(&acccc_site, {2}, 0); "
      "{3}{4}({1}); }",
      siteDeclaration(*Instances.front(), Unit), NewTask,
      Flushes ? "0" : "acccc_task_marked_copies", Calls, Function);
}

std::string statementFor(TaskInstances Instances, TaskUnit &Unit) {
  const TaskSite &Site = *Instances.front();
  const Directive &D = Site.syntax();
  if (D.is(part::Release))
    return handOver("acccc_task_release", Instances, Unit);
  if (D.is(part::Flush))
    return "__atomic_thread_fence(__ATOMIC_SEQ_CST);";
  // The directory needs no notice of an object, but must forget one that may be
  // freed.
  if (!D.is(part::TaskWait) && D.Spec->Name != "unregister")
    return ";";
  if (D.find(ClauseKind::NoFlush))
    Unit.Editor.useTasks("acccc/device_tasks.h");
  if (!Site.Accesses.empty() || !Site.Copies.empty())
    return handOver("acccc_task_wait_on", Instances, Unit);
  return D.find(ClauseKind::NoFlush) ? "acccc_taskwait_noflush();" : Wait;
}

void waitAtReturns(const clang::Stmt *S, SourceEditor &Editor) {
  if (!S || isa<LambdaExpr>(S))
    return;
  if (isa<ReturnStmt>(S))
    Editor.insertBefore(S->getBeginLoc(),
                        "if (acccc_taskwait_at_end(), 0) {} else");
  for (const clang::Stmt *Child : S->children())
    waitAtReturns(Child, Editor);
}

const FunctionDecl *definitionOfMain(ASTContext &Context) {
  const auto *Main = Context.getTranslationUnitDecl()
                         ->lookup(&Context.Idents.get("main"))
                         .find_first<FunctionDecl>();
  return Main && Main->isMain() ? Main->getDefinition() : nullptr;
}

} // namespace

void checkDirectives(TaskUnit &Unit) {
  for (const Pragma &P : Unit.Reader.taskPragmas()) {
    const Directive &D = P.Syntax;
    if (D.is(part::Team))
      Unit.Diags.warnIgnored(
          P.where(), D.Spec->Name,
          "OmpSs has no teams, so one thread runs the "
          "statement and then waits for its tasks; work that is divided by "
          "omp_get_num_threads() is left undone");
    else if (D.is(part::Foreign))
      Unit.Diags.warnIgnored(P.where(), D.Spec->Name,
                             "acccc has no such directive for OmpSs");
    else if (D.is(part::Assert))
      checkAssertion(P, Unit.Diags);
    else if (D.is(part::DeclareReduction))
      checkDeclaredReduction(P, Unit.Diags);
  }
}

void writeStatement(TaskInstances Instances, TaskUnit &Unit) {
  const TaskSite &Site = *Instances.front();
  const Directive &D = Site.syntax();
  Unit.Editor.useTasks("acccc/tasks.h");
  if (D.is(part::Task))
    wrapBody(Site, withPlainCopy(taskText(Instances, Unit), Instances, Unit),
             Unit);
  else if (D.is(part::TaskLoop | part::For))
    writeChunks(Instances, Unit);
  else if (D.is(part::Critical))
    writeCritical(Site, Unit);
  else if (D.is(part::TaskAtomic))
    writeAtomic(Instances, Unit);
  else if (D.is(part::Group) && !D.find(ClauseKind::NoWait))
    wrapBody(Site, {"{", std::string(Wait) + " }"}, Unit);
  else if (D.is(part::TaskStatement))
    Unit.Editor.insertBefore(Site.Source->Introducer,
                             statementFor(Instances, Unit));
}

void declareReductions(TaskUnit &Unit) {
  for (const Pragma &P : Unit.Reader.taskPragmas()) {
    const Directive &D = P.Syntax;
    if (D.is(part::DeclareReduction))
      Unit.Editor.insertBefore(
          P.Introducer,
          "_Pragma(" +
              stringLiteral("omp " + D.codeOf({0, unsigned(D.Tokens.size())})) +
              ")");
  }
}

void waitInMain(TaskUnit &Unit) {
  const FunctionDecl *Main = definitionOfMain(Unit.Context);
  if (!Main || !Main->getBody() || !Unit.Editor.usesTasks())
    return;
  const clang::Stmt *Body = Main->getBody();
  waitAtReturns(Body, Unit.Editor);
  if (const auto *Try = dyn_cast<CXXTryStmt>(Body))
    Body = Try->getTryBlock();
  Unit.Editor.insertBefore(Body->getEndLoc(), "acccc_taskwait_at_end();");
}

} // namespace acccc
