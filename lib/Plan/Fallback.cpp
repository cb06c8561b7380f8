#include "Plan/Fallback.h"

#include "Plan/Outline.h"

namespace acccc {

Block orElse(Block Checked, unsigned Fail, Block Slow, Planning &P) {
  const unsigned Done = P.Variables.newLabel();
  Checked.push_back(leave(Done));
  Slow.insert(Slow.begin(), scope(Fail, std::move(Checked)));
  return only(scope(Done, std::move(Slow)));
}

Block keptPlain(Block B) {
  rewriteStmts(B, [](Stmt S) {
    if (S.isLoop())
      S.Vector = {.Kind = VectorHint::Never};
    return only(std::move(S));
  });
  return B;
}

Block plainFallback(Stmt Loop) {
  const SourceSpan Where = Loop.Where;
  return only(routine(keptPlain(only(std::move(Loop))), Where));
}

} // namespace acccc
