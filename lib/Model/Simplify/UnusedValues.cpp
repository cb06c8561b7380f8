#include "Model/Simplify/Steps.h"

#include "llvm/ADT/DenseMap.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/SmallVector.h"

namespace acccc {
namespace {

/// For each live variable, the most reads on any path before it is assigned.
using Demand = llvm::SmallDenseMap<Var, unsigned, 8>;
constexpr unsigned Many = 2;

/// Walks backwards.
class DemandWalk {
public:
  explicit DemandWalk(Simplification &State) : State(State) {}

  void walk(Block &B, Demand &Live) {
    llvm::SmallVector<bool, 16> IsDead(B.size());
    for (size_t At = B.size(); At-- > 0;)
      IsDead[At] = !walk(B[At], Live);
    if (IsProbing || !llvm::is_contained(IsDead, true))
      return;
    Block Kept;
    for (auto [S, Dead] : llvm::zip(B, IsDead))
      if (!Dead)
        Kept.push_back(std::move(S));
    B = std::move(Kept);
    State.Changed = true;
  }

private:
  /// Gives whether S is needed.
  bool walk(Stmt &S, Demand &Live) {
    switch (S.Kind) {
    case Stmt::Assign:
      if (!takeDemand(S, Live))
        return false;
      break;
    case Stmt::If: {
      Demand Otherwise = Live;
      walk(S.Body, Live);
      walk(S.Other, Otherwise);
      for (const auto &[V, Reads] : Otherwise)
        Live[V] = std::max(Live.lookup(V), Reads);
      break;
    }
    case Stmt::While:
      walkLoop(S, Live);
      return true;
    case Stmt::Leave:
      Live = AfterScope[S.Label];
      break;
    case Stmt::Scope:
      AfterScope[S.Label] = Live;
      [[fallthrough]];
    default:
      walk(S.Body, Live);
      Live.erase(S.Target);
    }
    for (const Expr &E : S.Operands)
      addDemand(E, Live);
    return true;
  }

  bool takeDemand(const Stmt &S, Demand &Live) {
    if (isRead(S.value(), S.Target))
      return false;
    if (S.Target->IsOuter || State.Pinned.contains(S.Target))
      return true;
    const unsigned Reads = Live.lookup(S.Target);
    Live.erase(S.Target);
    if (Reads == 1 && !IsProbing)
      State.UsedOnce.insert(S.value());
    // A probe does not know what later iterations want.
    return Reads != 0 || IsProbing;
  }

  /// A probe finds what an iteration reads from the one before; only then can
  /// anything in the loop be called dead.
  void walkLoop(Stmt &Loop, Demand &Live) {
    const Demand AtExit = Live;
    const auto WalkIteration = [&] {
      walk(Loop.Body, Live);
      for (const auto &[V, Reads] : AtExit)
        Live[V] = std::max(Live.lookup(V), Reads);
      addDemand(Loop.condition(), Live);
      walk(Loop.Other, Live);
      for (auto &[V, Reads] : Live)
        Reads = Many;
    };
    const bool WasProbing = std::exchange(IsProbing, true);
    Live.clear();
    WalkIteration();
    IsProbing = WasProbing;
    if (!IsProbing)
      WalkIteration();
  }

  static void addDemand(const Expr &E, Demand &Live) {
    forEachNode(E, [&](const Expr &Node) {
      if (Node->Kind == Op::Read && !Node->Name->IsOuter)
        Live[Node->Name] = std::min(Many, Live.lookup(Node->Name) + 1);
    });
  }

  Simplification &State;
  std::map<unsigned, Demand> AfterScope;
  bool IsProbing = false;
};

} // namespace

void dropUnusedValues(Block &B, Simplification &State) {
  State.UsedOnce.clear();
  Demand Live;
  DemandWalk(State).walk(B, Live);
}

} // namespace acccc
