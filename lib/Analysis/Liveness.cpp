#include "Analysis/Liveness.h"

#include "Model/Atomics.h"

#include "llvm/ADT/STLExtras.h"

namespace acccc {
namespace {

void addAll(VarSet &To, const VarSet &From) {
  To.insert(From.begin(), From.end());
}

/// Walks backwards. One pass over a loop is enough: whatever an iteration hands
/// to the next is also live where the first begins.
class LiveWalk {
public:
  explicit LiveWalk(const VarSet &AtEnd) : AtEnd(AtEnd) {}

  void walk(const Block &B, VarSet &Live) {
    for (const Stmt &S : llvm::reverse(B))
      walk(S, Live);
  }

  void walk(const Stmt &S, VarSet &Live) {
    switch (S.Kind) {
    case Stmt::If:
    case Stmt::For: {
      VarSet Inside = Live;
      walk(S.Body, Inside);
      if (S.Target)
        Inside.erase(S.Target);
      walk(S.Other, Live);
      addAll(Live, Inside);
      break;
    }
    case Stmt::While: {
      VarSet Inside;
      walk(S.Body, Inside);
      addAll(Live, Inside);
      addReads(S.condition(), Live);
      walk(S.Other, Live);
      return;
    }
    case Stmt::Scope:
      AfterScope[S.Label] = Live;
      walk(S.Body, Live);
      break;
    case Stmt::Leave: {
      const auto Found = AfterScope.find(S.Label);
      Live = Found == AfterScope.end() ? AtEnd : Found->second;
      break;
    }
    default:
      walk(S.Body, Live);
      if (S.Target)
        Live.erase(S.Target);
    }
    for (const Expr &E : S.Operands)
      addReads(E, Live);
  }

private:
  const VarSet &AtEnd;
  std::map<unsigned, VarSet> AfterScope;
};

bool isIdle(const Stmt &S, const VarSet &Live) {
  const auto Matters = [&](const Stmt &Inner) {
    switch (Inner.Kind) {
    case Stmt::Assign:
      return Live.contains(Inner.Target);
    case Stmt::While: // Only these may be meant to wait, or never to end.
      return isInteger(Inner.condition(), 1) ||
             (Inner.Loop && hasAtomics(Inner));
    case Stmt::Store:
    case Stmt::Assume:
    case Stmt::Effect:
    case Stmt::Invoke:
    case Stmt::Fork:
    case Stmt::Together:
      return true;
    default:
      return false;
    }
  };
  return !anyStmt(S, Matters) && !leavesEarly(S);
}

/// Drops each assignment that is overwritten or forgotten before it is read.
/// Gives whether anything went.
bool dropDeadAssignments(Block &B, VarSet Live,
                         std::map<unsigned, VarSet> &AfterScope,
                         const VarSet &AtEnd) {
  bool Changed = false;
  for (size_t At = B.size(); At-- > 0;) {
    Stmt &S = B[At];
    VarSet Inside = Live;
    forEachStmt(S, [&](const Stmt &Inner) {
      if (Inner.Kind == Stmt::Leave) {
        const auto Found = AfterScope.find(Inner.Label);
        addAll(Live, Found == AfterScope.end() ? AtEnd : Found->second);
      }
    });
    if (S.Kind == Stmt::Scope)
      AfterScope[S.Label] = Inside;
    if (S.isLoop()) {
      addAll(Inside, liveBefore(S, Live));
      addAll(Inside, liveBefore(S.Body, Inside));
      addReads(S.condition(), Inside);
    }
    Changed |= dropDeadAssignments(S.Body, Inside, AfterScope, AtEnd);
    Changed |= dropDeadAssignments(S.Other, Inside, AfterScope, AtEnd);
    if (S.Kind == Stmt::Scope)
      AfterScope.erase(S.Label);
    if (isIdle(S, Live)) {
      B.erase(B.begin() + std::ptrdiff_t(At));
      Changed = true;
    } else {
      Live = liveBefore(S, Live);
    }
  }
  return Changed;
}

/// Drops the statements that serve only variables that feed each other.
void dropUselessVariables(Block &B, VarSet Needed) {
  std::vector<const Stmt *> All;
  forEachStmt(B, [&](const Stmt &S) { All.push_back(&S); });
  for (size_t Known = -1; Known != Needed.size();) {
    Known = Needed.size();
    // Backwards, so that one round follows a whole chain of assignments.
    for (const Stmt *S : llvm::reverse(All))
      if (!isIdle(*S, Needed))
        for (const Expr &E : S->Operands)
          addReads(E, Needed);
  }
  rewriteStmts(B, [&](Stmt S) {
    return isIdle(S, Needed) ? Block() : only(std::move(S));
  });
}

} // namespace

VarSet liveBefore(const Block &B, const VarSet &After) {
  VarSet Live = After;
  LiveWalk(After).walk(B, Live);
  return Live;
}

VarSet liveBefore(const Stmt &S, const VarSet &After) {
  VarSet Live = After;
  LiveWalk(After).walk(S, Live);
  return Live;
}

std::vector<Liveness> livenessAfterEach(const Block &B, const Liveness &After) {
  std::vector<Liveness> Result(B.size());
  Liveness Live = After;
  for (size_t At = B.size(); At-- > 0;) {
    Result[At] = Live;
    LiveWalk(After.Exits).walk(B[At], Live.Next);
  }
  return Result;
}

Liveness livenessInside(const Stmt &S, const Liveness &After) {
  Liveness Inside = After;
  if (S.Kind == Stmt::Scope)
    addAll(Inside.Exits, After.Next);
  if (!S.isLoop())
    return Inside;
  if (S.Kind == Stmt::While)
    addReads(S.condition(), Inside.Next);
  for (const Block *B : {&S.Other, &S.Body}) {
    VarSet Live;
    LiveWalk(After.Exits).walk(*B, Live);
    // What the head assigns for the body is not carried, but harms nobody here.
    addAll(Inside.Next, Live);
  }
  return Inside;
}

void removeDeadCode(Block &B, const VarSet &After) {
  std::map<unsigned, VarSet> AfterScope;
  do
    dropUselessVariables(B, After);
  while (dropDeadAssignments(B, After, AfterScope, After));
}

bool alwaysAssigns(const Block &B, Var V) {
  // Reads are hidden, so that V is live only along a path that leaves it alone.
  Block Blind = B;
  rewriteExprs(Blind, [&](const Expr &E) {
    return isRead(E, V) ? call(Op::Runtime, V->Ty, "", {}) : nullptr;
  });
  return !liveBefore(Blind, {V}).contains(V);
}

} // namespace acccc
