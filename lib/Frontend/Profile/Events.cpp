#include "Frontend/Profile/Events.h"

#include "Frontend/Literals.h"
#include "Frontend/Lower/Region.h"
#include "Frontend/Pragma/Reader.h"

#include "clang/AST/ASTContext.h"
#include "clang/AST/Attr.h"
#include "clang/AST/ExprCXX.h"
#include "clang/AST/StmtOpenMP.h"
#include "llvm/Support/FormatVariadic.h"

using namespace clang;

namespace acccc {
namespace {

/// These jumps cannot run a cleanup, a coroutine may go on in another thread,
/// and Clang does not say where the statement of an OpenMP directive ends.
bool forbidsScope(const clang::Stmt *S) {
  if (!S)
    return false;
  const auto *Assembly = dyn_cast<GCCAsmStmt>(S);
  const auto *Attributed = dyn_cast<AttributedStmt>(S);
  return isa<IndirectGotoStmt, CoroutineSuspendExpr, OMPExecutableDirective>(
             S) ||
         (Assembly && Assembly->isAsmGoto()) ||
         (Attributed &&
          hasSpecificAttr<MustTailAttr>(Attributed->getAttrs())) ||
         llvm::any_of(S->children(), forbidsScope);
}

const char *kindOf(const AttachedDirective *A) {
  if (!A || !A->IsRegion || A->Spelling != Dialect::OpenACC)
    return "unannounced";
  const Directive &D = A->Source->Syntax;
  return D.is(part::Serial)     ? "serial"
         : D.is(part::Parallel) ? "parallel"
                                : "kernels";
}

} // namespace

std::string constructEvents(const clang::Stmt *Root,
                            const DirectiveIndex &Index,
                            const ASTContext &Context) {
  if (forbidsScope(Root))
    return "";
  const AttachedDirective *A = Index.find(Root);
  const SourceSpan Where = spanOf(Context, A ? A->Where : Root->getBeginLoc());
  return llvm::formatv("void *acccc_construct "
                       "__attribute__((__cleanup__(acccc_construct_close))) "
                       "= {0}acccc_construct_open(acccc_{1}, __func__, {2});",
                       Context.getLangOpts().CPlusPlus
                           ? "__builtin_is_constant_evaluated() ? 0 : "
                           : "",
                       kindOf(A), placeText(Where));
}

} // namespace acccc
