#include "Plan/Plan.h"

#include "Analysis/Slice.h"
#include "Analysis/Variables/Induction.h"
#include "Plan/Atomics.h"
#include "Plan/Controls.h"
#include "Plan/Cost.h"
#include "Plan/Device/Movement.h"
#include "Plan/Device/Offload.h"
#include "Plan/Outline.h"
#include "Plan/Profile/Hooks.h"
#include "Plan/Remarks/ReportIntensity.h"
#include "Plan/Threads/Schedule.h"
#include "Plan/Threads/Team.h"

#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"

namespace acccc {
namespace {

AnalysisSetting settingFor(Fragment &F, const PlanOptions &Options) {
  AnalysisSetting Setting{.Variables = F.Variables,
                          .StrictFloatingPoint = Options.StrictFloatingPoint,
                          .PointersAreDistinct = Options.PointersAreDistinct,
                          .SolverBudget = Options.SolverBudget};
  forEachStmt(F.Body, [&](const Stmt &S) {
    if (S.Kind != Stmt::Assign && S.Kind != Stmt::Store)
      return;
    if (S.Target)
      Setting.Reassigned.insert(S.Target);
    addReads(rewrite(S.value(),
                     [](const Expr &E) {
                       return E->Kind == Op::Load ? number(E->Ty, 1) : nullptr;
                     }),
             Setting.Copied);
  });
  return Setting;
}

/// Body, run by a team of Threads. The results come from its first member.
Stmt runInTeam(Block Body, const Expr &Threads, const VarSet &After,
               Planning &P) {
  const VarSet Results = common(assignedIn(Body), After);
  Body = spreadOverTeam(std::move(Body), Results, P.Member, P.Variables);
  const Parcel Values(Results);
  const Var Home = P.Variables.add("results", AddressType);
  if (!Results.empty())
    Body.push_back(ifThen(isFirstMember(P.Member), Values.pack(read(Home))));
  Block Code = only({.Kind = Stmt::Fork,
                     .Where = P.F.Where,
                     .Target = P.Member,
                     .Operands = {Threads},
                     .Body = only(routine(std::move(Body), P.F.Where))});
  append(Code, Values.unpack(read(Home)));
  if (!Results.empty())
    Code = only(storage(Home, Values.bytes(), std::move(Code)));
  return routine(std::move(Code), P.F.Where);
}

/// Leaves too little work to the user's loops, and gives the team's size.
Expr chooseThreads(const Block &Body, unsigned Decline, Planning &P,
                   Block &Entry) {
  // A comparison is worth most where the threads really run.
  if (P.Options.IgnoreCost || P.Options.Compares)
    return call(Op::Runtime, IntType, "acccc_cores", {});
  const Estimate Cost = estimate(Body, P.Setting.Reassigned, /*Whole=*/false);
  const Var Work = P.Variables.add("work", DoubleType);
  const Var Meetings = P.Variables.add("meetings", DoubleType);

  // On one thread, a shared loop costs some 50 ns more than a plain one.
  constexpr double WorkForOneThread = 100;
  const double Least = P.HasEdge ? WorkForOneThread : WorkForTwoThreads;
  Entry.push_back(ifThen(isBelow(Cost, Least), {leave(Decline)}));
  Entry.push_back(assign(Work, Cost.Work));
  Entry.push_back(assign(Meetings, Cost.Meetings));
  return call(Op::Runtime, IntType, "acccc_threads",
              {read(Work), read(Meetings)});
}

Block buildEntry(Schedule S, const VarSet &Results, unsigned Decline,
                 Planning &P) {
  Block Entry = std::move(S.Prologue);
  if (!anyStmt(S.Body, isShared)) {
    rewriteStmts(S.Body, [](Stmt Each) {
      return Each.Kind == Stmt::Together ? std::move(Each.Body)
                                         : only(std::move(Each));
    });
    append(Entry, std::move(S.Guard));
    Entry.push_back(routine(std::move(S.Body), P.F.Where));
    return Entry;
  }
  const Expr Threads = chooseThreads(S.Body, Decline, P, Entry);
  append(Entry, std::move(S.Guard));
  Entry.push_back(runInTeam(std::move(S.Body), Threads, Results, P));
  return Entry;
}

Planning startPlanning(Fragment &F, const Machine &M,
                       const PlanOptions &Options, const std::string &Member) {
  return {.F = F,
          .Variables = F.Variables,
          .Target = M,
          .Options = Options,
          .Setting = settingFor(F, Options),
          .Told = Report(F),
          .Member = F.Variables.add(Member, AddressType)};
}

Block countedBody(Fragment &F, const VarSet &Results) {
  Block Body = F.Body;
  countLoops(Body, {}, {}, F.Variables);
  removeDeadCode(Body, Results);
  return Body;
}

/// Takes from the loops the clauses that were written for a GPU.
Block withoutAdvice(Block Body) {
  for (Stmt &S : Body) {
    S.Body = withoutAdvice(std::move(S.Body));
    S.Other = withoutAdvice(std::move(S.Other));
    if (!S.Loop || !S.Loop->Schedule.IsAdvice)
      continue;
    auto Plain = std::make_shared<LoopSource>(*S.Loop);
    LoopSchedule &Asked = Plain->Schedule;
    std::erase_if(Asked.Levels, [](const ScheduleClause &Level) {
      return Level.Kind != ScheduleClause::Seq;
    });
    Asked.Collapse = 0;
    Asked.Tile = 0;
    Asked.Cached.clear();
    S.Loop = std::move(Plain);
  }
  return Body;
}

} // namespace

Plan planForDevice(Fragment &F, const PlanOptions &Options, Remarks &Out) {
  Plan Result{.DeclineLabel = F.Variables.newLabel()};
  const Machine Host;
  Planning P = startPlanning(F, Host, Options, "region");
  const VarSet Results = resultsOf(F);
  P.Setting.IsForDevice = true;
  Offloading O{.P = P};
  Block Entry =
      offload(countedBody(F, Results), Results, Result.DeclineLabel, O);
  // If this entry declines, that of the multicore counts, where there is one.
  Entry.insert(
      Options.Transform
          ? llvm::find_if(Entry,
                          [](const Stmt &S) { return S.Kind == Stmt::Invoke; })
          : Entry.begin(),
      countFragment(F, /*MayDecline=*/false, /*IsForDevice=*/true));
  outlineRoutines(F, std::move(Entry), Result);
  reportMovement(O, Out);
  P.Told.finish(Out, Result.Decisions);
  reportIntensity(P, Out);
  Result.Kernels = std::move(O.Kernels);
  Result.Trusted = std::move(P.Trusted);
  lowerAtomics(Result, F.Variables);
  return Result;
}

Plan planFragment(Fragment &F, const Machine &M, const PlanOptions &Options,
                  Remarks &Out) {
  Plan Result{.DeclineLabel = F.Variables.newLabel()};
  F.Body = withoutAdvice(std::move(F.Body));
  Planning P = startPlanning(F, M, Options, "member");
  const VarSet Results = resultsOf(F);
  Schedule S =
      scheduleLoops(countedBody(F, Results), Results, Result.DeclineLabel, P);

  Remarks Said;
  P.Told.finish(Said, Result.Decisions);
  for (Remark &R : Said)
    if (const RemarkGroup Group = groupOf(R.Kind);
        Options.Transform || Group == RemarkGroup::Verdict ||
        Group == RemarkGroup::Refusal)
      Out.push_back(std::move(R));
  reportIntensity(P, Out);
  if (!Options.Transform)
    return {};
  Result.Trusted = std::move(P.Trusted);
  if (P.IsChanged || Options.IgnoreCost) {
    const bool MayDecline = anyStmt(S.Body, isShared);
    Block Entry = buildEntry(std::move(S), Results, Result.DeclineLabel, P);
    Entry.insert(Entry.begin(),
                 countFragment(F, MayDecline, /*IsForDevice=*/false));
    outlineRoutines(F, std::move(Entry), Result);
  }
  for (Routine &Each : Result.Routines)
    markControls(Each.Body);
  lowerAtomics(Result, F.Variables);
  return Result;
}

std::string describe(const Plan &P) {
  std::string Text;
  for (const LoopDecision &Each : P.Decisions)
    Text += std::string(size_t(2) * (Each.Depth + 1), ' ') + "line " +
            llvm::utostr(Each.Where.Line) + ": " + Each.Text + "\n";
  return Text;
}

} // namespace acccc
