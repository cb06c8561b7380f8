#include "Model/Atomics.h"
#include "Model/Simplify/Steps.h"

#include "llvm/ADT/STLExtras.h"

namespace acccc {
namespace {

/// Bounds the work for each update, and the size of a loop's test.
constexpr size_t MostPassed = 16;
constexpr unsigned MostTestSize = 128;

bool canPass(const Stmt &Update, const Stmt &Next) {
  return !anyStmt(Next, [&](const Stmt &S) {
    return S.isLoop() || S.Kind == Stmt::Leave ||
           (S.Target && reads(Update.value(), S.Target)) ||
           llvm::any_of(S.Operands,
                        [&](const Expr &E) { return reads(E, Update.Target); });
  });
}

/// In `old = v; v = v + 1; ... old ...`, moves the update past the uses of old.
bool delayUpdate(Block &B, size_t At, const Simplification &State) {
  const Stmt &Copy = B[At - 1];
  const Stmt &Update = B[At];
  if (Copy.Kind != Stmt::Assign || Update.Kind != Stmt::Assign ||
      !State.isTemporary(Copy.Target) || !isRead(Copy.value(), Update.Target) ||
      Update.value()->HasLoad || !reads(Update.value(), Update.Target))
    return false;
  size_t LastUse = At;
  const size_t End = std::min(B.size(), At + MostPassed);
  for (size_t Next = At + 1; Next < End && canPass(Update, B[Next]); ++Next)
    if (readIn(B[Next]).contains(Copy.Target))
      LastUse = Next;
  for (size_t Next = At; Next < LastUse; ++Next)
    std::swap(B[Next], B[Next + 1]);
  return LastUse != At;
}

/// A loop's test in terms of the values before its head, or null.
Expr testBeforeHead(const Stmt &Loop) {
  Expr Test = Loop.condition();
  for (const Stmt &S : llvm::reverse(Loop.Other)) {
    if (S.Kind != Stmt::Assign || !S.Target->Ty.isDiscrete() || isAtomicRead(S))
      return nullptr;
    Test = substitute(Test, {{S.Target, S.value()}});
    if (Test->Size > MostTestSize)
      return nullptr;
  }
  return Test;
}

/// Turns `while (n--) S` into `while (n) { n--; S } n--`.
Block emptyHead(Stmt S, Simplification &State) {
  Block Result;
  const bool HasHead =
      S.Kind == Stmt::While && !S.Other.empty() && !S.Body.empty();
  if (Expr Test = HasHead ? testBeforeHead(S) : nullptr) {
    Result = std::exchange(S.Other, {});
    S.Body.insert(S.Body.begin(), Result.begin(), Result.end());
    S.Operands = {std::move(Test)};
    State.Changed = true;
  }
  Result.insert(Result.begin(), std::move(S));
  return Result;
}

void delayAll(Block &B, Simplification &State) {
  for (Stmt &S : B) {
    delayAll(S.Body, State);
    delayAll(S.Other, State);
  }
  for (size_t At = B.size(); At-- > 1;)
    State.Changed |= delayUpdate(B, At, State);
}

} // namespace

void delayUpdates(Block &B, Simplification &State) {
  rewriteStmts(B, [&](Stmt S) { return emptyHead(std::move(S), State); });
  delayAll(B, State);
}

} // namespace acccc
