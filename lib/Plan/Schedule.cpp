#include "Plan/Schedule.h"

#include "Plan/Cost.h"
#include "Plan/Distribute.h"
#include "Plan/Fallback.h"
#include "Plan/GuardCost.h"
#include "Plan/Share.h"
#include "Plan/Team.h"
#include "Plan/Vectorize.h"

#include "llvm/ADT/STLExtras.h"

namespace acccc {
namespace {

bool asksForThreads(const Stmt &S) {
  return S.isLoop() && S.Loop &&
         S.Loop->Schedule.find(ScheduleClause::Parallel);
}

class Scheduler {
public:
  Scheduler(Planning &P, Schedule &Out, unsigned Decline)
      : P(P), Out(Out), Decline(Decline) {}

  /// With IsAlone, B's one loop is all that the fragment does.
  Block schedule(Block B, const Surroundings &Around, bool IsAlone = false) {
    return replaceNests(std::move(B), Around,
                        [&](Stmt S, const Surroundings &Here) {
                          return schedule(std::move(S), Here, IsAlone);
                        });
  }

private:
  Block schedule(Stmt S, const Surroundings &Around, bool IsAlone) {
    if (!S.isLoop())
      return descend(std::move(S), Around);
    LoopFacts Facts = P.judge(S, Around);
    if (Facts.isParallel() && !isTooSmall(Facts, P)) {
      const std::string Why = objection(S);
      if (Why.empty()) {
        Stmt Shared =
            shareLoop(Facts, aroundRoot(Facts, Around), IsRepeated, P);
        limitCopies(Facts, P);
        if (!asksForThreads(S) && prefersInner(Facts, Around, P))
          yieldToLongInnerLoops(Facts, P);
        return withGuard(std::move(S), Facts, only(std::move(Shared)), Around,
                         IsAlone);
      }
      P.Told.note(S, RemarkKind::Sequential, {Why});
    } else if (Facts.isParallel()) {
      P.Told.note(S, RemarkKind::TooLittleWork);
      return planForOneThread(std::move(S), Around, P);
    } else if (!Facts.Cuts.empty() && !isTooSmall(Facts, P)) {
      const Surroundings Inside = aroundRoot(Facts, Around);
      if (Block Loops = distribute(S, Facts, Inside, P); !Loops.empty()) {
        // Its guard covers more than the loops inside it need.
        Facts.IsSpeculative = true;
        Loops = schedule(std::move(Loops), Inside);
        return withGuard(std::move(S), Facts, std::move(Loops), Around,
                         IsAlone);
      }
    }
    if (S.Loop->Schedule.IsKernel || (!hasLoop(S.Body) && !hasLoop(S.Other)))
      return planForOneThread(std::move(S), Around, P);
    unrollAsAsked(S, P);
    return descend(std::move(S), Around);
  }

  Block descend(Stmt S, const Surroundings &Around) {
    const bool WasRepeated =
        std::exchange(IsRepeated, IsRepeated || S.isLoop());
    S = replaceNestsIn(
        std::move(S), Around, [&](Stmt Inner, const Surroundings &Here) {
          return schedule(std::move(Inner), Here, /*IsAlone=*/false);
        });
    IsRepeated = WasRepeated;
    return only(std::move(S));
  }

  /// Why threads should not share a parallel loop; empty if they should.
  static std::string objection(const Stmt &S) {
    const LoopSchedule &Asked = S.Loop->Schedule;
    if (asksForThreads(S))
      return {};
    if (isKeptInOrder(S) ||
        (Asked.Spelling == Dialect::Legacy && !hasLoop(S.Body) &&
         Asked.find(ScheduleClause::Vector)))
      return "its directive asks for one thread";
    if (anyStmt(S.Body, asksForThreads) &&
        !Asked.find(ScheduleClause::Vector) &&
        Asked.Assertion == LoopSchedule::None)
      return "a loop inside it asks for the threads";

    return {};
  }

  /// What runs if Original's guard fails, with threads for the loops inside it
  /// where those are long enough. Gives nothing if none would have threads.
  Block planInnerLoops(const Stmt &Original, const LoopFacts &Facts,
                       const Surroundings &Around) {
    const int Depth = int(depthOf(Original.Body));
    if (Depth == 0 || (!Facts.IsSpeculative && Spare < Depth))
      return {};
    if (!Facts.IsSpeculative)
      Spare -= Depth;
    Block Slow;
    P.Told.quietly([&] { Slow = descend(Original, Around); });
    if (!anyStmt(Slow, isShared))
      return {};
    if (!Facts.IsSpeculative)
      Slow = keptPlain(std::move(Slow));
    if (!P.Options.IgnoreCost) {
      const Estimate Cost =
          estimate(Slow, P.Setting.Reassigned, /*Whole=*/false);
      Slow = only(ifThen(isBelow(Cost, WorkForTwoThreads),
                         plainFallback(Original), std::move(Slow)));
    }
    Slow = only(scope(P.Variables.newLabel(), std::move(Slow)));
    Slow[0].Vector.Kind = VectorHint::Never;
    return Slow;
  }

  /// Runs Middle in place of Facts.Loop if the guard passes, and else Original.
  Block withGuard(Stmt Original, LoopFacts &Facts, Block Middle,
                  const Surroundings &Around, bool IsAlone) {
    P.Told.guarded(Original, Facts);
    Block Fast = surround(Facts, std::move(Middle));
    Block Code;
    if (IsAlone)
      Out.Prologue = std::move(Facts.Loads);
    else if (!Facts.Loads.empty())
      Code.push_back(privateReads(std::move(Facts.Loads)));
    const bool CanFail = anyStmt(
        Facts.Guard, [](const Stmt &S) { return S.Kind == Stmt::Leave; });
    Block Slow = CanFail ? planInnerLoops(Original, Facts, Around) : Block();
    if (IsAlone && Slow.empty() && !anyStmt(Facts.Guard, isInspection)) {
      rewriteStmts(Facts.Guard, [&](Stmt S) {
        return only(S.Kind == Stmt::Leave ? leave(Decline) : std::move(S));
      });
      Out.Guard = std::move(Facts.Guard);
      return Fast;
    }
    Block Checked =
        planInspections(Facts.Guard, liveBefore(Fast), IsRepeated, P,
                        [&](Block Inspection, const Surroundings &Here) {
                          return schedule(std::move(Inspection), Here);
                        });
    append(Checked, std::move(Fast));
    if (!CanFail) {
      append(Code, std::move(Checked));
      return Code;
    }

    if (Slow.empty())
      Slow = plainFallback(std::move(Original));
    append(Code, orElse(std::move(Checked), Facts.Fail, std::move(Slow), P));
    return Code;
  }

  Planning &P;
  Schedule &Out;
  unsigned Decline;
  /// The current statement is inside a sequential loop.
  bool IsRepeated = false;

  /// How many more loops may be planned again, for the fallbacks of guards that
  /// seldom fail. That takes compile time.
  int Spare = 10;
};

} // namespace

Schedule scheduleLoops(Block Body, const VarSet &Results, unsigned Decline,
                       Planning &P) {
  const auto IsAssignment = [](const Stmt &S) {
    return S.Kind == Stmt::Assign;
  };
  const auto Loop = llvm::find_if_not(Body, IsAssignment);
  const bool IsAlone = Loop != Body.end() && Loop->isLoop() &&
                       !hasLoop(Block(Loop + 1, Body.end()));
  const std::ptrdiff_t Leading = IsAlone ? Loop - Body.begin() : 0;
  Schedule Out;
  Out.Body =
      Scheduler(P, Out, Decline)
          .schedule(std::move(Body), {.After = {.Next = Results}}, IsAlone);
  Out.Prologue.insert(Out.Prologue.begin(), Out.Body.begin(),
                      Out.Body.begin() + Leading);
  Out.Body.erase(Out.Body.begin(), Out.Body.begin() + Leading);
  return Out;
}

} // namespace acccc
