#include "Frontend/Pragma/Atomics.h"

#include "clang/AST/ASTContext.h"
#include "clang/AST/ExprCXX.h"
#include "clang/Basic/SourceManager.h"

using namespace clang;

namespace acccc {
namespace {

bool isInLibrary(const FunctionDecl &F) {
  return F.getBuiltinID() != 0 ||
         F.getASTContext().getSourceManager().isInSystemHeader(F.getLocation());
}

/// Adds the body of the function that S calls, if S is a call. False if the
/// user's code may run there unseen.
bool addCallee(const clang::Stmt *S, std::vector<const clang::Stmt *> &Work) {
  const FunctionDecl *Callee = nullptr;
  if (const auto *Call = dyn_cast<CallExpr>(S))
    Callee = Call->getDirectCallee();
  else if (const auto *Construction = dyn_cast<CXXConstructExpr>(S))
    Callee = Construction->getConstructor();
  else
    return true;
  const auto *Method = dyn_cast_or_null<CXXMethodDecl>(Callee);
  if (!Callee || (Method && Method->isVirtual()))
    return false;
  Work.push_back(Callee->getBody());
  return Callee->hasBody() || Callee->isTrivial() || isInLibrary(*Callee);
}

bool callsTask(const clang::Stmt *S, const PragmaReader &Reader) {
  const auto *Call = dyn_cast<CallExpr>(S);
  const FunctionDecl *Callee = Call ? Call->getDirectCallee() : nullptr;
  return Callee && Reader.isTask(*Callee);
}

} // namespace

AtomicFinder::AtomicFinder(const PragmaReader &Reader)
    : Reader(Reader),
      IsPossible(llvm::any_of(Reader.pragmas(), [](const Pragma &P) {
        return P.Syntax.is(part::Atomic | part::Routine);
      })) {}

StringRef AtomicFinder::obstacleIn(const clang::Stmt *Root) const {
  if (!IsPossible && Reader.taskPragmas().empty())
    return "";
  llvm::DenseSet<const clang::Stmt *> Seen;
  std::vector<const clang::Stmt *> Work = {Root};
  while (!Work.empty()) {
    const clang::Stmt *S = Work.back();
    Work.pop_back();
    if (!S || !Seen.insert(S).second)
      continue;
    const std::optional<Marker> M = Reader.markerOf(S);
    if ((M && M->syntax().is(part::Atomic)) ||
        (!addCallee(S, Work) && IsPossible))
      return "the loop may rely on an 'atomic' directive";
    if (const std::optional<Marker> Task = Reader.taskMarkerOf(S);
        (Task && !Task->syntax().is(part::Critical | part::TaskAtomic)) ||
        callsTask(S, Reader))
      return "the loop creates tasks or waits for them";
    llvm::append_range(Work, S->children());
  }
  return "";
}

} // namespace acccc
