#include "Model/Simplify/Steps.h"

#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/DenseMap.h"
#include "llvm/ADT/STLExtras.h"

namespace acccc {
namespace {

/// The arm of a Select that is also an operand of its comparison, and that Test
/// accepts; else null.
Expr comparedArm(const Expr &E, llvm::function_ref<bool(const Expr &)> Test) {
  if (E->Kind != Op::Select || !isComparison(E->Operands[0]->Kind))
    return nullptr;
  for (const Expr &Arm : llvm::drop_begin(E->Operands))
    for (const Expr &Side : E->Operands[0]->Operands)
      if (same(Arm, Side) && Test(Arm))
        return Arm;
  return nullptr;
}

bool isChoiceOfNumbers(const Expr &E) {
  return E->Kind == Op::Select && !E->Ty.isAddress();
}

Expr replaced(const Expr &E, const Expr &Part, Var By) {
  return rewrite(E, [&](const Expr &Node) {
    return same(Node, Part) ? read(By) : nullptr;
  });
}

/// Gives the inner choice of `max(max(x, y), z)` a temporary.
Block unnested(Stmt S, Simplification &State) {
  Block Result;
  if (S.Kind == Stmt::Assign || S.Kind == Stmt::Store)
    while (const Expr Inner = comparedArm(S.value(), isChoiceOfNumbers)) {
      const Var Held = State.newTemporary("chosen", Inner->Ty);
      append(Result, unnested(assign(Held, Inner, S.Where), State));
      S.Operands.back() = replaced(S.value(), Inner, Held);
    }
  Result.push_back(std::move(S));
  return Result;
}

/// Whether E ends a chain of choices that starts from V.
bool startsFrom(const Expr &E, Var V, llvm::ArrayRef<Stmt> Before) {
  const auto Follows = [&](const Expr &Arm) {
    if (isRead(Arm, V))
      return true;
    for (size_t At = Before.size(); At-- > 0;)
      if (Before[At].Kind == Stmt::Assign && isRead(Arm, Before[At].Target))
        return startsFrom(Before[At].value(), V, Before.take_front(At));
    return false;
  };
  return comparedArm(E, Follows) != nullptr;
}

/// Turns `t = max(m, x); m = max(t, y)` into two updates of m.
class Accumulator {
public:
  Accumulator(const Block &Whole, const Simplification &State) : State(State) {
    forEachStmt(Whole, [&](const Stmt &S) { ++Mentions[S.Target]; });
    forEachNode(Whole, [&](const Expr &Node) { ++Mentions[Node->Name]; });
  }

  void run(Block &B) {
    for (size_t At = B.size(); At-- > 0;) {
      Stmt &S = B[At];
      run(S.Body);
      run(S.Other);
      if (S.Kind == Stmt::Assign && !reads(S.value(), S.Target) &&
          startsFrom(S.value(), S.Target, llvm::ArrayRef(B).take_front(At)))
        join(S, llvm::MutableArrayRef(B).take_front(At));
    }
  }

private:
  bool isOnlyUsedIn(Var V, const Expr &E) const {
    unsigned Reads = 0;
    forEachNode(E, [&](const Expr &Node) { Reads += isRead(Node, V); });
    return State.isTemporary(V) && Mentions.lookup(V) == 1 + Reads;
  }

  void join(Stmt &Update, llvm::MutableArrayRef<Stmt> Before) {
    const Var Target = Update.Target;
    for (Stmt &S : llvm::reverse(Before)) {
      if (S.Kind != Stmt::Assign || S.Target == Target)
        return;
      if (S.Target->Ty == Target->Ty &&
          isOnlyUsedIn(S.Target, Update.value()) &&
          startsFrom(S.value(), Target,
                     Before.take_front(&S - Before.data()))) {
        Update.Operands = {replaced(Update.value(), read(S.Target), Target)};
        S.Target = Target;
        return;
      }
      if (reads(S.value(), Target))
        return;
    }
  }

  const Simplification &State;
  /// How often each variable is assigned or read.
  llvm::DenseMap<Var, unsigned> Mentions;
};

} // namespace

void splitChoices(Block &B, Simplification &State) {
  rewriteStmts(B, [&](Stmt S) { return unnested(std::move(S), State); });
  Accumulator(B, State).run(B);
}

} // namespace acccc
