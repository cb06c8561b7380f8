#include "Frontend/Profile/LoopTiming.h"

#include "Frontend/LastToken.h"
#include "Frontend/Literals.h"
#include "Frontend/Lower/LoopText.h"
#include "Frontend/Lower/Region.h"

#include "clang/AST/ASTContext.h"
#include "clang/AST/ExprCXX.h"
#include "llvm/Support/FormatVariadic.h"

using namespace clang;

namespace acccc {
namespace {

bool isRepeatable(const clang::Expr *E, const ASTContext &Context) {
  if (!E->getType()->isIntegerType())
    return false;
  if (const auto *Call = dyn_cast<CXXMemberCallExpr>(E->IgnoreParenImpCasts()))
    if (const CXXMethodDecl *Method = Call->getMethodDecl();
        Method && Method->getIdentifier() && Method->getName() == "size" &&
        Method->getParent()->isInStdNamespace())
      E = Call->getImplicitObjectArgument();
  return !E->HasSideEffects(Context);
}

/// The loop has OpenMP's canonical form. The result may be negative, for none.
std::string tripsOf(const clang::Stmt *S, const ASTContext &Context,
                    const SourceEditor &Editor) {
  const auto *Loop = cast<ForStmt>(S);
  const auto *Test = cast<BinaryOperator>(Loop->getCond());
  const clang::Expr *First = lowering::startOf(Loop).First;
  const clang::Expr *Bound = Test->getRHS();
  const std::int64_t Step = lowering::stepOf(Loop, Context);
  if (Step == 0 || isa<InitListExpr>(First) || !isRepeatable(First, Context) ||
      !isRepeatable(Bound, Context))
    return "0";
  if (Step < 0)
    std::swap(First, Bound);
  const bool IsInclusive =
      Test->getOpcode() == BO_LE || Test->getOpcode() == BO_GE;
  return llvm::formatv("((acccc_wide)({0}) - (acccc_wide)({1}) + {2}) / {3}",
                       Editor.textOf(Bound->getSourceRange()),
                       Editor.textOf(First->getSourceRange()),
                       std::abs(Step) - (IsInclusive ? 0 : 1), std::abs(Step));
}

} // namespace

void timeLoopInPlace(ArrayRef<const clang::Stmt *> Instances,
                     const ASTContext &Context, SourceEditor &Editor) {
  const clang::Stmt *Loop = Instances.front();
  std::string Trips = tripsOf(Loop, Context, Editor);
  for (const clang::Stmt *Other : Instances.drop_front())
    if (tripsOf(Other, Context, Editor) != Trips)
      Trips = "0";
  Editor.surround(
      Loop->getBeginLoc(), Editor.throughSemicolon(lastTokenOf(Loop)),
      llvm::formatv("{{ if (acccc_watchers) {{ "
                    "acccc_count_fragment(0, 0, 0, 0); "
                    "acccc_loop_begin((double)(long)({0}), 0, 0, "
                    "{1}, 0); }",
                    Trips, placeText(spanOf(Context, Loop->getBeginLoc()))),
      "if (acccc_watchers) acccc_loop_end(0); }");
}

} // namespace acccc
