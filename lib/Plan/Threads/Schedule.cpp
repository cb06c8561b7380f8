#include "Plan/Threads/Schedule.h"

#include "Plan/Cost.h"
#include "Plan/Fallback.h"
#include "Plan/GuardCost.h"
#include "Plan/Lanes/Vectorize.h"
#include "Plan/Profile/Hooks.h"
#include "Plan/Threads/Distribute.h"
#include "Plan/Threads/Share.h"
#include "Plan/Threads/Team.h"
#include "Plan/Tiles/Reschedule.h"

#include "llvm/ADT/STLExtras.h"

namespace acccc {
namespace {

bool asksForThreads(const Stmt &S) {
  return S.isLoop() && S.Loop &&
         S.Loop->Schedule.find(ScheduleClause::Parallel);
}

class Scheduler {
public:
  Scheduler(Planning &P, Block Whole, Schedule &Out, unsigned Decline)
      : P(P), Whole(std::move(Whole)), Out(Out), Decline(Decline) {}

  /// With IsAlone, B's one loop is all that the fragment does.
  Block schedule(Block B, const Surroundings &Around, bool IsAlone = false) {
    return replaceNests(groupFusible(std::move(B)), Around,
                        [&](Stmt S, const Surroundings &Here) {
                          return schedule(std::move(S), Here, IsAlone);
                        });
  }

private:
  /// Puts each run of nests that might be fused into a scope of its own.
  Block groupFusible(Block B) {
    if (!MayReschedule)
      return B;
    Block Grouped;
    for (llvm::MutableArrayRef<Stmt> Rest = B; !Rest.empty();) {
      const size_t Count = std::max<size_t>(countFusible(Rest, P), 1);
      Block Run(std::make_move_iterator(Rest.begin()),
                std::make_move_iterator(Rest.begin() + Count));
      if (Count > 1) {
        Run = only(scope(P.Variables.newLabel(), std::move(Run)));
        Fusible.insert(Run[0].Label);
      }
      append(Grouped, std::move(Run));
      Rest = Rest.drop_front(Count);
    }
    return Grouped;
  }

  Block schedule(Stmt S, const Surroundings &Around, bool IsAlone) {
    if (S.Kind == Stmt::Scope && Fusible.contains(S.Label)) {
      const auto Apart = [&] {
        return replaceNests(
            S.Body, Around, [&](Stmt Nest, const Surroundings &Here) {
              return schedule(std::move(Nest), Here, /*IsAlone=*/false);
            });
      };
      std::optional<Rescheduled> Fused = fuseNests(S.Body, Whole, Around, P);
      return Fused ? withFallback(std::move(*Fused), S, Apart) : Apart();
    }
    if (!S.isLoop())
      return descend(std::move(S), Around);
    LoopFacts Facts = P.judge(S, Around);
    std::optional<Rescheduled> New;
    if (MayReschedule && !isTooSmall(Facts, P))
      New = reschedule(S, Facts, Around, P);
    if (!New)
      return asWritten(std::move(S), Facts, Around, IsAlone);
    if (New->Rest) {
      S = *New->Rest;
      Facts = P.judge(S, Around);
    }
    return withFallback(std::move(*New), S, [&] {
      return asWritten(S, Facts, Around, /*IsAlone=*/false);
    });
  }

  /// Runs New if it can, and else what PlanOld gives for Original.
  Block withFallback(Rescheduled New, const Stmt &Original,
                     llvm::function_ref<Block()> PlanOld) {
    Block Old;
    MayReschedule = false;
    P.Told.asFallback([&] { Old = PlanOld(); });
    Block Checked = withInspections(New.Guard, std::move(New.Tiles));
    MayReschedule = true;
    // The team was sized for the tiles, which meet less often.
    if (!P.Options.IgnoreCost && anyStmt(Old, isShared))
      if (const Estimate Cost =
              estimate(Old, P.Setting.Reassigned, /*Whole=*/false);
          Cost.Meetings->Kind != Op::Floating) {
        Block Plain = plainFallback(Original);
        Old = only(ifThen(
            binary(Op::And, New.IsLarge, isBelow(Cost, WorkForTwoThreads)),
            std::move(Plain), std::move(Old)));
      }
    const unsigned Done = P.Variables.newLabel();
    if (!New.Rest)
      Checked.push_back(leave(Done));
    Block Tried = only(scope(New.Fail, std::move(Checked)));
    if (!New.Rest && !New.Guard.empty())
      Tried.push_back(privateReads({countFailure()}));
    Old.insert(Old.begin(), shortcut(New.IsLarge, std::move(Tried)));
    Block Code;
    if (!New.Loads.empty())
      Code.push_back(privateReads(std::move(New.Loads)));
    Code.push_back(scope(Done, std::move(Old)));
    return Code;
  }

  /// Shares S's own loops, in the order that they have.
  Block asWritten(Stmt S, LoopFacts &Facts, const Surroundings &Around,
                  bool IsAlone) {
    if (Facts.isParallel() && !isTooSmall(Facts, P)) {
      const std::string Why = objection(S);
      if (Why.empty()) {
        Stmt Shared = share(Facts, aroundRoot(Facts, Around));
        limitCopies(Facts, P);
        if (!asksForThreads(S) && prefersInner(Facts, Around, P))
          yieldToLongInnerLoops(Facts, P);
        return withGuard(S, Facts, only(std::move(Shared)), Around, IsAlone);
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
        return withGuard(S, Facts, std::move(Loops), Around, IsAlone);
      }
    }
    if (S.Loop->Schedule.IsKernel || (!hasLoop(S.Body) && !hasLoop(S.Other)))
      return planForOneThread(std::move(S), Around, P);
    unrollAsAsked(S, P);
    return descend(std::move(S), Around);
  }

  Stmt share(LoopFacts &Facts, const Surroundings &Inside) {
    Stmt Shared = shareLoop(Facts, Inside, IsRepeated, P);
    const Var CopiesPay = weighAtomicCopies(Facts, P);
    if (!CopiesPay)
      return Shared;
    LoopFacts Direct = Facts;
    std::erase_if(Direct.Copies, std::mem_fn(&ArrayCopy::IsAtomic));
    Block Atomic;
    P.Told.quietly([&] {
      Atomic = only(shareLoop(std::move(Direct), Inside, IsRepeated, P));
    });
    return ifThen(read(CopiesPay), only(std::move(Shared)), std::move(Atomic));
  }

  Block descend(Stmt S, const Surroundings &Around) {
    const bool WasRepeated =
        std::exchange(IsRepeated, IsRepeated || S.isLoop());
    S.Body = groupFusible(std::move(S.Body));
    S.Other = groupFusible(std::move(S.Other));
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
    const bool Might = std::exchange(MayReschedule, false);
    P.Told.quietly([&] { Slow = descend(Original, Around); });
    MayReschedule = Might;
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

  /// Guard, with threads for its inspections, and then Fast.
  Block withInspections(const Block &Guard, Block Fast) {
    Block Checked =
        planInspections(Guard, liveBefore(Fast), IsRepeated, P,
                        [&](Block Inspection, const Surroundings &Here) {
                          return schedule(std::move(Inspection), Here);
                        });
    // In a time loop they seldom run again, and so are no reason for threads.
    if (IsRepeated && anyStmt(Guard, isInspection)) {
      Checked = only(scope(P.Variables.newLabel(), std::move(Checked)));
      Checked[0].Vector.Kind = VectorHint::Never;
    }
    append(Checked, std::move(Fast));
    return Checked;
  }

  /// Runs Middle in place of Facts.Loop if the guard passes, and else Original.
  Block withGuard(const Stmt &Original, LoopFacts &Facts, Block Middle,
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
        return S.Kind == Stmt::Leave ? Block{countFailure(), leave(Decline)}
                                     : only(std::move(S));
      });
      Out.Guard = std::move(Facts.Guard);
      return Fast;
    }
    Block Checked = withInspections(Facts.Guard, std::move(Fast));
    if (!CanFail) {
      append(Code, std::move(Checked));
      return Code;
    }

    // After a mere guess, the loops inside have guards of their own.
    const bool IsFailure = Slow.empty() || !Facts.IsSpeculative;
    if (Slow.empty())
      Slow = plainFallback(Original);
    if (IsFailure)
      Slow = timeFallback(std::move(Slow), Checked, Original, P.Variables);
    append(Code, orElse(std::move(Checked), Facts.Fail, std::move(Slow), P));
    return Code;
  }

  Planning &P;
  const Block Whole;
  Schedule &Out;
  unsigned Decline;
  /// The current statement is inside a sequential loop.
  bool IsRepeated = false;
  /// Off in fallbacks.
  bool MayReschedule = true;
  /// The labels of the scopes that groupFusible() made.
  std::set<unsigned> Fusible;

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
  Scheduler Planner(P, Body, Out, Decline);
  Out.Body =
      Planner.schedule(std::move(Body), {.After = {.Next = Results}}, IsAlone);
  Out.Prologue.insert(Out.Prologue.begin(), Out.Body.begin(),
                      Out.Body.begin() + Leading);
  Out.Body.erase(Out.Body.begin(), Out.Body.begin() + Leading);
  return Out;
}

} // namespace acccc
