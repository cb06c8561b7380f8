#include "Plan/Profile/Hooks.h"

#include "Analysis/Variables/Induction.h"
#include "Plan/Cost.h"
#include "Plan/Outline.h"
#include "Plan/Profile/Counting.h"
#include "Plan/Threads/Team.h"

#include "llvm/ADT/STLExtras.h"

#include <acccc/counting.h>
#include <acccc/generated.h>

namespace acccc {
namespace {

constexpr const char *IsWatched = "acccc_is_watched";

Stmt ifWatched(Block Code) {
  return ifThen(call(Op::Runtime, BoolType, IsWatched, {}), std::move(Code));
}

/// Calls Callee with the figures, and then with More.
Block tell(const char *Callee, WorkCount Work, std::vector<Expr> More = {}) {
  const Expr Zero = number(DoubleType, 0);
  if (hasLoop(Work.Code))
    Work.Code.insert(
        Work.Code.begin(),
        effect("acccc_count_fragment",
               {Zero, Zero, Zero, integer(IntType, acccc_count_follows)}));
  More.insert(More.begin(), {Work.Iterations ? Work.Iterations : Zero,
                             Work.Operations, Work.Bytes});
  Work.Code.push_back(effect(Callee, std::move(More)));
  return std::move(Work.Code);
}

/// A guess at a loop's trips cannot spoil more than a figure.
Block withCountedLoops(Fragment &F) {
  Block Body = F.Body;
  countLoops(Body, {}, {.MaySpeculate = true}, F.Variables);
  removeDeadCode(Body, resultsOf(F));
  return Body;
}

/// The entry is inlined into the user's function, so this stands apart.
Stmt tellOfFragment(const Fragment &F, WorkCount Work, bool MayDecline) {
  const int Traits = (Work.IsWhole ? acccc_counts_all : 0) |
                     (MayDecline ? acccc_may_decline : 0);
  return ifWatched(only(routine(
      tell("acccc_count_fragment", std::move(Work), {integer(IntType, Traits)}),
      F.Where)));
}

Stmt beginLoop(WorkCount Work, const SourceSpan &Where, bool HasFailed) {
  return ifWatched(tell(
      "acccc_loop_begin", std::move(Work),
      {text(Where.File), integer(IntType, Where.Line), boolean(HasFailed)}));
}

Stmt endLoop(bool IsAtMeeting) {
  return ifWatched({effect("acccc_loop_end", {boolean(IsAtMeeting)})});
}

} // namespace

Stmt countFragment(Fragment &F, bool MayDecline, bool IsForDevice) {
  return tellOfFragment(
      F, countWork(withCountedLoops(F), /*MayLoad=*/!IsForDevice, F.Variables),
      MayDecline);
}

Block countKernel(const Stmt &Nest, VariablePool &Variables) {
  // An inspection is no work of the user's.
  if (Nest.isLoop() && Nest.Where.Line == 0)
    return {};
  return {ifWatched(tell("acccc_count_kernel",
                         countWork({Nest}, /*MayLoad=*/false, Variables)))};
}

Stmt countFailure() { return ifWatched({effect("acccc_count_failure", {})}); }

void removeHooks(Block &Code) {
  rewriteStmts(Code, [](Stmt S) {
    const bool IsHook = S.Kind == Stmt::If &&
                        S.condition()->Kind == Op::Runtime &&
                        S.condition()->Callee == IsWatched;
    return IsHook ? Block() : only(std::move(S));
  });
}

Block timeSharedLoop(Block Shared, const Block &Nests, const SourceSpan &Where,
                     VariablePool &Variables) {
  if (Where.Line == 0)
    return Shared;
  // With a barrier of its own, the team's next may be far off.
  const bool IsAtMeeting = llvm::none_of(Shared, [](const Stmt &S) {
    return S.Kind == Stmt::Effect && S.value()->Callee == "acccc_barrier";
  });
  Shared.insert(Shared.begin(),
                beginLoop(countWork(Nests, /*MayLoad=*/true, Variables), Where,
                          /*HasFailed=*/false));
  Shared.push_back(endLoop(IsAtMeeting));
  return Shared;
}

Block timeFallback(Block Slow, const Block &Fast, const Stmt &Loop,
                   VariablePool &Variables) {
  if (Loop.Where.Line == 0)
    return Slow;
  // Code for each member would make a team follow the loops around it.
  if (!anyStmt(Fast, isShared) && !anyStmt(Slow, isShared)) {
    Slow.insert(Slow.begin(), countFailure());
    return Slow;
  }
  // Shared loops within it count for themselves.
  const Block Own = anyStmt(Slow, isShared) ? Block() : Block{Loop};
  Slow.insert(
      Slow.begin(),
      privateReads(only(beginLoop(countWork(Own, /*MayLoad=*/false, Variables),
                                  Loop.Where, /*HasFailed=*/true))));
  Slow.push_back(privateReads(only(endLoop(/*IsAtMeeting=*/false))));
  return Slow;
}

CountingPlan planCounting(Fragment &F) {
  const Block Body = withCountedLoops(F);
  WorkCount Work = countWork(Body, /*MayLoad=*/true, F.Variables);
  CountingPlan Result{.Counts = {.DeclineLabel = F.Variables.newLabel()}};
  if (!Work.Iterations)
    return Result;
  Result.IsTiny =
      Work.IsWhole && Work.Iterations->Kind == Op::Floating &&
      estimate(Body, assignedIn(Body), /*Whole=*/true).Work->Number <
          WorkForTwoThreads;
  outlineRoutines(F,
                  {tellOfFragment(F, std::move(Work), /*MayDecline=*/false),
                   leave(Result.Counts.DeclineLabel)},
                  Result.Counts);
  return Result;
}

} // namespace acccc
