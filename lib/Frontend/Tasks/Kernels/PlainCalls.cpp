#include "Frontend/Tasks/Kernels/PlainCalls.h"

#include "Frontend/Tasks/Kernels/Keywords.h"

#include "clang/AST/ASTContext.h"
#include "clang/AST/DynamicRecursiveASTVisitor.h"
#include "clang/Sema/Sema.h"

using namespace clang;

namespace acccc {
namespace {

class PlainCallFinder : public DynamicRecursiveASTVisitor {
public:
  explicit PlainCallFinder(TaskUnit &Unit) : Unit(Unit) {
    ShouldVisitTemplateInstantiations = true;
    for (const std::vector<TaskCall> &Group : Unit.Functions.Calls)
      Tasks.insert(Group.front().Call->getEndLoc());
  }

  bool TraverseDecl(Decl *D) override {
    const auto *F = dyn_cast_or_null<FunctionDecl>(D);
    return (F && F->isDependentContext()) ||
           DynamicRecursiveASTVisitor::TraverseDecl(D);
  }

  bool VisitCallExpr(CallExpr *Call) override {
    const auto *Name =
        dyn_cast<DeclRefExpr>(Call->getCallee()->IgnoreParenImpCasts());
    const FunctionDecl *Callee = Call->getDirectCallee();
    if (Callee && isKernel(*Callee) && !isLaunch(*Call) &&
        !Tasks.contains(Call->getEndLoc()) &&
        (!Name || Name->isNonOdrUse() != NOUR_Unevaluated))
      Unit.Diags.error(Call->getExprLoc(), "cannot call kernel '" +
                                               Callee->getNameAsString() +
                                               "': " + reasonFor(*Callee));
    return true;
  }

private:
  std::string reasonFor(const FunctionDecl &Kernel) const {
    if (Unit.Reader.isTask(Kernel))
      return "this call creates no task";
    return std::string("it has no 'task' directive with 'ndrange'") +
           (Unit.Opts.OmpSs ? "" : "; '#pragma omp task' needs '--ompss'");
  }

  TaskUnit &Unit;
  /// By their places, since a generic lambda is visited as it is written.
  llvm::DenseSet<SourceLocation> Tasks;
};

} // namespace

void checkKernelCalls(TaskUnit &Unit) {
  if (!Unit.Diags.sawError() &&
      mayHaveKernels(Unit.Semantics.getPreprocessor()))
    PlainCallFinder(Unit).TraverseAST(Unit.Context);
}

} // namespace acccc
