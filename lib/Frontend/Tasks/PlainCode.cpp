#include "Frontend/Tasks/PlainCode.h"

#include "Frontend/Tasks/CaptureText.h"
#include "Frontend/Tasks/Uses.h"

#include "clang/AST/ASTContext.h"
#include "clang/AST/ExprCXX.h"
#include "clang/AST/StmtOpenMP.h"
#include "llvm/Support/FormatVariadic.h"

using namespace clang;

namespace acccc {
namespace {

using llvm::formatv;
using Node = const clang::Stmt *;

/// A copy of its tokens would lack a directive, or make a second label, type or
/// static variable.
bool mustBeUnique(Node S, const PragmaReader &Reader) {
  if (Reader.markerOf(S) || Reader.taskMarkerOf(S) ||
      isa<LabelStmt, LambdaExpr, AsmStmt, OMPExecutableDirective,
          SourceLocExpr>(S))
    return true;
  if (const auto *Block = dyn_cast<CompoundStmt>(S))
    return Block->hasStoredFPFeatures();
  const auto *Declarations = dyn_cast<DeclStmt>(S);
  return Declarations && llvm::any_of(Declarations->decls(), [](const Decl *D) {
           const auto *Variable = dyn_cast<VarDecl>(D);
           return isa<TagDecl>(D) || (Variable && Variable->isStaticLocal());
         });
}

/// Declares what the body must have its own copy of. Empty if that takes more
/// than a declaration of the same name.
std::optional<std::string> copyOf(const TaskCapture &Capture,
                                  const OuterUse &Use, const TaskUnit &Unit) {
  const ValueDecl *V = Capture.Variable;
  const QualType Ty = V->getType().getNonReferenceType();
  const bool IsPlain = Ty.isTriviallyCopyableType(Unit.Context);
  if (Capture.Is == TaskCapture::Shared ||
      (IsPlain && !Use.MayChange && !Ty.isVolatileQualified()))
    return "";
  const VarDecl *Storage = V->getPotentiallyDecomposedVarDecl();
  if (!Storage || Use.IsQualified || !IsPlain || isPack(V, Unit))
    return std::nullopt;
  if (Capture.Is == TaskCapture::Private)
    return formatv("__typeof__({0}) {0}; ", V->getName());
  if (!Ty->isArrayType())
    return formatv("__typeof__({0}) acccc_outer_{0} = {0}, {0} = "
                   "acccc_outer_{0}; ",
                   V->getName());
  if (!Ty.isTrivialType(Unit.Context))
    return std::nullopt;
  return formatv("const void *acccc_outer_{0} = {0}; __typeof__({0}) {0}; "
                 "__builtin_memcpy({0}, acccc_outer_{0}, sizeof {0}); ",
                 V->getName());
}

std::optional<std::string> copiesOf(const TaskSite &Site,
                                    const TaskUnit &Unit) {
  const auto HasEffect = [](Node E) { return anyDescendant(E, hasEffect); };
  if (Site.syntax().find(ClauseKind::OnReady) || Site.mayRunOnDevice() ||
      llvm::any_of(Site.Operands, HasEffect) ||
      anyDescendant(Site.Body,
                    [&](Node S) { return mustBeUnique(S, Unit.Reader); }))
    return std::nullopt;
  const OuterUses Uses = outerUsesIn(Site.Body, Unit.Reader);
  std::string Copies;
  for (const TaskCapture &Capture : Site.Captures) {
    const auto Copy = copyOf(Capture, Uses.lookup(Capture.Variable), Unit);
    if (!Copy)
      return std::nullopt;
    Copies += *Copy;
  }
  return Copies;
}

} // namespace

TaskText withPlainCopy(TaskText Text, TaskInstances Instances, TaskUnit &Unit) {
  if (llvm::none_of(Unit.Reader.taskPragmas(), [](const Pragma &P) {
        return P.Syntax.find(ClauseKind::Final) != nullptr;
      }))
    return Text;
  const TaskSite &First = *Instances.front();
  const std::optional<std::string> Copies = copiesOf(First, Unit);
  if (!Copies || llvm::any_of(Instances.drop_front(), [&](const TaskSite *S) {
        return copiesOf(*S, Unit) != Copies;
      }))
    return Text;
  const TaskText Guard = exceptionGuard(First, Unit.Context);
  const std::string Body = Unit.Editor.textOf(
      {First.Source->Introducer, Unit.Editor.throughSemicolon(First.End)});
  return {formatv("{{ if (acccc_in_final()) {{ {0}{1}{2}{{ {3} } {4}} else {5}",
                  siteDeclaration(First, Unit), Guard.Before, *Copies, Body,
                  Guard.After, Text.Before),
          Text.After + " }"};
}

} // namespace acccc
