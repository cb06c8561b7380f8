#include "Plan/Vectors/Divergence.h"

#include "Analysis/Liveness.h"

#include "llvm/ADT/STLExtras.h"

namespace acccc {
namespace {

void spread(const Block &B, const Liveness &After, Divergence &Out) {
  const std::vector<Liveness> Afters = livenessAfterEach(B, After);
  for (const auto &[S, Live] : llvm::zip_equal(B, Afters)) {
    if (S.Kind == Stmt::Assign && readsAny(S.value(), Out.Varying))
      Out.Varying.insert(S.Target);
    if (S.Kind == Stmt::Scope ||
        (S.Kind == Stmt::If && readsAny(S.condition(), Out.Varying))) {
      // One branch runs after the other.
      const VarSet Awaited = joined(liveBefore(S.Other), Live.Next);
      Out.Kept.merge(common(assignedIn(S), Awaited));
      Out.Varying.insert(Out.Kept.begin(), Out.Kept.end());
    }
    if (S.Body.empty() && S.Other.empty())
      continue;
    const Liveness Inside = livenessInside(S, Live);
    spread(S.Other, Inside, Out);
    spread(S.Body, Inside, Out);
  }
}

/// Repeats Head and then Body, until Condition fails between them.
Stmt endless(Block Head, const Expr &Condition, Block Body, const Stmt &Source,
             VariablePool &Variables) {
  const unsigned Exit = Variables.newLabel();
  Head.push_back(
      ifThen(unary(Op::Not, Condition), {leave(Exit)}, {}, Source.Where));
  append(Head, std::move(Body));
  return scope(
      Exit, only(whileLoop({}, boolean(true), std::move(Head), Source.Loop)));
}

Block uncounted(Stmt Loop, VariablePool &Variables) {
  const Var Counter = Loop.Target;
  const Var End = Variables.add(Counter->Name + "_end", Counter->Ty);
  Loop.Body.push_back(assign(Counter, binary(Op::Add, read(Counter),
                                             integer(Counter->Ty, Loop.Step))));
  const Expr GoesOn =
      binary(Loop.Step > 0 ? Op::Less : Op::Greater, read(Counter), read(End));
  Block Code{assign(End, Loop.end(), Loop.Where),
             assign(Counter, Loop.begin(), Loop.Where)};
  Code.push_back(endless({}, GoesOn, std::move(Loop.Body), Loop, Variables));
  return Code;
}

} // namespace

Divergence studyDivergence(Block &Body, const VarSet &Counters,
                           VariablePool &Variables) {
  rewriteStmts(Body, [&](Stmt S) {
    if (S.Kind == Stmt::Scope && !llvm::any_of(S.Body, leavesEarly))
      return std::move(S.Body);
    if (S.Kind != Stmt::While)
      return only(std::move(S));
    return only(endless(std::move(S.Other), S.condition(), std::move(S.Body), S,
                        Variables));
  });
  Divergence Found{.Varying = Counters};
  for (bool HasGrown = true; HasGrown;) {
    const size_t Before = Found.Varying.size();
    spread(Body, {}, Found);
    HasGrown = Found.Varying.size() != Before;
    rewriteStmts(Body, [&](Stmt S) {
      const auto Varies = [&](const Expr &E) {
        return readsAny(E, Found.Varying);
      };
      if (S.Kind != Stmt::For ||
          (llvm::none_of(S.Operands, Varies) && !Varies(read(S.Target))))
        return only(std::move(S));
      HasGrown = true;
      return uncounted(std::move(S), Variables);
    });
  }
  return Found;
}

} // namespace acccc
