#include "Frontend/Pragma/TaskUse.h"

#include "clang/AST/ExprCXX.h"

using namespace clang;

namespace acccc {

bool usesTasks(const clang::Stmt *Root, const PragmaReader &Reader) {
  if (Reader.taskPragmas().empty())
    return false;
  llvm::DenseSet<const clang::Stmt *> Seen;
  std::vector<const clang::Stmt *> Work = {Root};
  while (!Work.empty()) {
    const clang::Stmt *S = Work.back();
    Work.pop_back();
    if (!S || !Seen.insert(S).second)
      continue;
    if (const std::optional<Marker> Task = Reader.taskMarkerOf(S);
        Task && !Task->syntax().is(part::Critical | part::TaskAtomic))
      return true;
    if (const auto *Call = dyn_cast<CallExpr>(S);
        Call && Call->getDirectCallee()) {
      if (Reader.isTask(*Call->getDirectCallee()))
        return true;
      Work.push_back(Call->getDirectCallee()->getBody());
    } else if (const auto *Construction = dyn_cast<CXXConstructExpr>(S)) {
      Work.push_back(Construction->getConstructor()->getBody());
    }
    llvm::append_range(Work, S->children());
  }
  return false;
}

} // namespace acccc
