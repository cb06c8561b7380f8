#include "Plan/Schedule.h"

#include "Plan/Cost.h"
#include "Plan/Distribute.h"
#include "Plan/GuardCost.h"
#include "Plan/Outline.h"
#include "Plan/Share.h"
#include "Plan/Team.h"
#include "Plan/Vectorize.h"

#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"

namespace acccc {
namespace {

bool asksForThreads(const Stmt &S) {
  return S.isLoop() && S.Loop &&
         S.Loop->Schedule.find(ScheduleClause::Parallel);
}

bool isInspection(const Stmt &S) { return S.Kind == Stmt::Invoke; }

unsigned depthOf(const Block &B) {
  unsigned Depth = 0;
  for (const Stmt &S : B)
    Depth = std::max(Depth,
                     S.isLoop() + std::max(depthOf(S.Body), depthOf(S.Other)));
  return Depth;
}

/// A fallback is mostly dead code, and so is kept quick to compile.
Block keptPlain(Block B) {
  rewriteStmts(B, [](Stmt S) {
    if (S.isLoop())
      S.Vector = {.Kind = VectorHint::Never};
    return only(std::move(S));
  });
  return B;
}

/// In a routine of its own, since the back end is slow on long functions.
Block plainFallback(Stmt Loop) {
  const SourceSpan Where = Loop.Where;
  return only(routine(keptPlain(only(std::move(Loop))), Where));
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
    if (Facts.isParallel() && !isTooSmall(Facts)) {
      const std::string Why = objection(S);
      if (Why.empty()) {
        Stmt Shared =
            shareLoop(Facts, aroundRoot(Facts, Around), IsRepeated, P);
        limitCopies(Facts, P);
        if (!asksForThreads(S) && !Facts.Copies.empty() &&
            !Facts.HasSharedStores && prefersInner(Facts, Around))
          yieldToLongInnerLoops(Facts, P);
        return withGuard(std::move(S), Facts, only(std::move(Shared)), Around,
                         IsAlone);
      }
      P.Told.note(S, RemarkKind::Sequential, {Why});
    } else if (Facts.isParallel()) {
      P.Told.note(S, RemarkKind::TooLittleWork);
      return planForOneThread(std::move(S), Around, P);
    } else if (!Facts.Cuts.empty() && !isKeptInOrder(S) && !isTooSmall(Facts) &&
               S.Loop->Schedule.Levels.empty() &&
               Distributed.insert(S.Loop.get()).second) {
      const Surroundings Inside = aroundRoot(Facts, Around);
      if (Block Loops = distribute(Facts, Inside, P); !Loops.empty()) {
        P.Told.note(S, RemarkKind::Distributed, {llvm::utostr(Loops.size())});
        P.Told.decide(S, "distributed");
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

  bool isTooSmall(const LoopFacts &Facts) const {
    if (P.Options.IgnoreCost || anyStmt(Facts.Loop, [](const Stmt &S) {
          return S.isLoop() && !constantTrips(S);
        }))
      return false;
    const Expr Work =
        estimate({Facts.Loop}, P.Setting.Reassigned, /*Whole=*/true).Work;
    return Work->Kind == Op::Floating && Work->Number < WorkForTwoThreads;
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

  /// Copies make even a loop parallel that only repeats a computation.
  bool prefersInner(const LoopFacts &Facts, const Surroundings &Around) {
    const auto &Moves = Facts.Strides;
    const bool Reduces = llvm::any_of(
        Facts.Copies, [](const ArrayCopy &C) { return C.Combine.has_value(); });
    const bool HasOwnResult =
        !Facts.Reductions.empty() || !Facts.Selections.empty();
    if (Moves.Contiguous + Moves.Near + Moves.Far != 0 &&
        (Reduces ? depthOf(Facts.Loop.Body) < 2 : HasOwnResult))
      return false;
    bool AreAllParallel =
        hasLoop(Facts.Loop.Body) && (Reduces || !HasOwnResult);
    replaceNestsIn(Facts.Loop, aroundRoot(Facts, Around),
                   [&](const Stmt &S, const Surroundings &Here) {
                     if (AreAllParallel) {
                       const LoopFacts Inner =
                           S.isLoop() ? analyseLoop(S, Here, P.Setting)
                                      : LoopFacts();
                       AreAllParallel = S.isLoop() && Inner.isParallel() &&
                                        Inner.Copies.empty() &&
                                        !isTooSmall(Inner);
                     }
                     return Block();
                   });
    return AreAllParallel;
  }

  /// Lets the team share an inspection, and skips it if it would find the same
  /// as the last time.
  Block planInspection(const Block &Inspection, const Liveness &After) {
    Block Code = Inspection;
    if (!anyStmt(Code, [](const Stmt &S) { return S.Kind == Stmt::Effect; })) {

      rewriteStmts(Code, [&](Stmt S) {
        if (S.isLoop())
          S.Loop = std::make_shared<LoopSource>(LoopSource{.IsInlined = true});
        return only(std::move(S));
      });
      const bool HadEdge = P.HasEdge;
      Code = schedule(std::move(Code), {.After = After});
      P.HasEdge = HadEdge;
      // It is bound by memory, so more vectors would only be slower to compile.
      rewriteStmts(Code, [](Stmt S) {
        if (S.Vector.Kind == VectorHint::Independent)
          S.Vector.Unroll = 1;
        return only(std::move(S));
      });
    }
    return IsRepeated ? skipIfUnchanged(std::move(Code), Inspection, P) : Code;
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
    Block Checked;
    for (const auto &[S, After] :
         llvm::zip(Facts.Guard,
                   livenessAfterEach(Facts.Guard, {.Next = liveBefore(Fast)})))
      append(Checked,
             isInspection(S) ? planInspection(S.Body, After) : Block{S});
    append(Checked, std::move(Fast));
    if (!CanFail) {
      append(Code, std::move(Checked));
      return Code;
    }
    const unsigned Done = P.Variables.newLabel();
    Checked.push_back(leave(Done));
    if (Slow.empty())
      Slow = plainFallback(std::move(Original));
    Slow.insert(Slow.begin(), scope(Facts.Fail, std::move(Checked)));
    Code.push_back(scope(Done, std::move(Slow)));
    return Code;
  }

  Planning &P;
  Schedule &Out;
  unsigned Decline;
  /// The current statement is inside a sequential loop.
  bool IsRepeated = false;
  std::set<const LoopSource *> Distributed;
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
