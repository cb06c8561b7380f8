#include "Emit/Declarations.h"

#include "Analysis/Liveness.h"

#include "llvm/ADT/STLExtras.h"

namespace acccc {
namespace {

/// The blocks around a place, outermost first, each with its statement.
using Nesting = std::vector<std::pair<const Block *, const Stmt *>>;

class UseFinder {
public:
  explicit UseFinder(const Routine &R) {
    for (const Parameter &P : R.Parameters)
      Bound.insert(P.Name);
    for (const SharedArray &Each : R.Shared)
      Bound.insert(Each.Address);
    walk(R.Body, nullptr);
  }

  /// For each variable, the blocks that hold all its uses.
  std::map<Var, Nesting, VarOrder> Common;

private:
  void use(Var V) {
    if (Bound.contains(V))
      return;
    auto [Found, IsNew] = Common.try_emplace(V, Here);
    Nesting &Blocks = Found->second;
    Blocks.erase(std::ranges::mismatch(Blocks, Here).in1, Blocks.end());
  }

  void walk(const Block &B, const Stmt *Owner) {
    Here.emplace_back(&B, Owner);
    for (const Stmt &S : B) {
      VarSet Used;
      for (const Expr &E : S.Operands)
        addReads(E, Used);
      if (S.Kind == Stmt::Assign)
        Used.insert(S.Target);
      for (const Var V : Used)
        use(V);
      const bool Binds =
          S.Target && S.Kind != Stmt::Assign && Bound.insert(S.Target).second;
      walk(S.Other, &S);
      walk(S.Body, &S);
      if (Binds)
        Bound.erase(S.Target);
    }
    Here.pop_back();
  }

  Nesting Here;
  VarSet Bound;
};

} // namespace

std::map<const Block *, VarSet> placeDeclarations(const Routine &R) {
  std::map<const Block *, VarSet> Declared;
  std::map<const Block *, VarSet> LiveAtStart;
  for (const auto &[V, Blocks] : UseFinder(R).Common) {
    const Block *Home = &R.Body;
    for (const auto &[B, Owner] : llvm::drop_begin(Blocks)) {
      if (Owner->isLoop()) {
        auto [Live, IsNew] = LiveAtStart.try_emplace(B);
        if (IsNew)
          Live->second = liveBefore(*B);
        if (Live->second.contains(V))
          break;
      }
      Home = B;
    }
    Declared[Home].insert(V);
  }
  return Declared;
}

} // namespace acccc
