#include "Frontend/Profile/LoopTiming.h"

#include "Frontend/LastToken.h"
#include "Frontend/Lower/Region.h"

#include "clang/AST/ASTContext.h"
#include "clang/AST/ExprCXX.h"
#include "llvm/Support/FormatVariadic.h"

using namespace clang;

namespace acccc {
namespace {

bool names(const clang::Expr *E, const Decl *Counter) {
  const auto *Name = dyn_cast<DeclRefExpr>(E->IgnoreParenImpCasts());
  return Name && Name->getDecl() == Counter;
}

bool isRepeatable(const clang::Expr *E, const ASTContext &Context) {
  if (!E || !E->getType()->isIntegerType())
    return false;
  if (const auto *Call = dyn_cast<CXXMemberCallExpr>(E->IgnoreParenImpCasts()))
    if (const CXXMethodDecl *Method = Call->getMethodDecl();
        Method && Method->getIdentifier() && Method->getName() == "size" &&
        Method->getParent()->isInStdNamespace())
      E = Call->getImplicitObjectArgument();
  return !E->HasSideEffects(Context);
}

/// Zero unless it is a constant.
std::int64_t stepOf(const clang::Expr *Step, const ASTContext &Context) {
  if (const auto *One = dyn_cast_or_null<UnaryOperator>(Step))
    return One->isIncrementOp() ? 1 : -1;
  const auto *Several = dyn_cast_or_null<CompoundAssignOperator>(Step);
  const std::optional<llvm::APSInt> Size =
      Several ? Several->getRHS()->getIntegerConstantExpr(Context)
              : std::nullopt;
  if (!Size || !Size->isSignedIntN(IntType.Bytes * 8))
    return 0;
  return Size->getExtValue() * (Several->getOpcode() == BO_SubAssign ? -1 : 1);
}

/// The loop has OpenMP's canonical form. The result may be negative, for none.
std::string tripsOf(const clang::Stmt *S, const ASTContext &Context,
                    const SourceEditor &Editor) {
  const auto *Loop = dyn_cast<ForStmt>(S);
  if (!Loop)
    return "0";
  const Decl *Counter = nullptr;
  const clang::Expr *First = nullptr;
  if (const auto *Own = dyn_cast_or_null<DeclStmt>(Loop->getInit())) {
    if (const auto *V = dyn_cast<VarDecl>(*Own->decl_begin());
        V && V->getInitStyle() == VarDecl::CInit)
      std::tie(Counter, First) = std::pair(V, V->getInit());
  } else if (const auto *Set =
                 dyn_cast_or_null<BinaryOperator>(Loop->getInit())) {
    Counter = Set->getLHS()->getReferencedDeclOfCallee();
    First = Set->getRHS();
  }
  const auto *Test = dyn_cast_or_null<BinaryOperator>(Loop->getCond());
  const std::int64_t Step = stepOf(Loop->getInc(), Context);
  if (!Test || Step == 0 || !isRepeatable(First, Context) ||
      isa<InitListExpr>(First))
    return "0";
  const clang::Expr *Bound =
      names(Test->getLHS(), Counter) ? Test->getRHS() : Test->getLHS();
  if (names(Bound, Counter) || !isRepeatable(Bound, Context))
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
  const SourceSpan Where = spanOf(Context, Loop->getBeginLoc());
  std::string File;
  llvm::raw_string_ostream(File).write_escaped(Where.File);
  Editor.surround(Loop->getBeginLoc(),
                  Editor.throughSemicolon(lastTokenOf(Loop)),
                  llvm::formatv("{{ if (acccc_watchers) {{ "
                                "acccc_count_fragment(0, 0, 0, 0); "
                                "acccc_loop_begin((double)(long)({0}), 0, 0, "
                                "\"{1}\", {2}, 0); }",
                                Trips, File, Where.Line),
                  "if (acccc_watchers) acccc_loop_end(0); }");
}

} // namespace acccc
