#include "Plan/Planning.h"

#include "Plan/Controls.h"
#include "Plan/Remarks/Advice.h"

namespace acccc {

LoopFacts Planning::judge(const Stmt &Loop, const Surroundings &Around) {
  const bool IsNew = Loop.Loop && !Told.hasVerdict(Loop);
  AnalysisSetting Asked = Setting;
  // The warnings on an asserted loop appear without -Minfo.
  Asked.Explains =
      IsNew && !Loop.Loop->IsInlined &&
      (Options.Explains || Loop.Loop->Schedule.Assertion != LoopSchedule::None);
  LoopFacts Facts = analyseLoop(Loop, Around, Asked);
  Told.verdict(Loop, Facts);
  if (Options.Compares)
    Trusted.push_back(trustOf(Loop, Facts));
  if (IsNew && Options.Explains)
    adviseOn(Loop, Facts, Around, *this);
  return Facts;
}

Block replaceNests(
    Block B, const Surroundings &Around,
    llvm::function_ref<Block(Stmt, const Surroundings &)> Replace) {
  if (!hasLoop(B))
    return B;
  std::vector<Liveness> Afters = livenessAfterEach(B, Around.After);
  Surroundings Here = Around;
  Block Result;
  for (size_t At = 0; At < B.size(); ++At) {
    Stmt &S = B[At];
    Known Next = Here.OnEntry;
    Next.pass(S);
    Here.After = std::move(Afters[At]);
    if (S.isLoop() || hasLoop(S.Body) || hasLoop(S.Other))
      append(Result, Replace(std::move(S), Here));
    else
      Result.push_back(std::move(S));
    Here.OnEntry = std::move(Next);
  }
  return Result;
}

Stmt replaceNestsIn(
    Stmt S, const Surroundings &Around,
    llvm::function_ref<Block(Stmt, const Surroundings &)> Replace) {
  const Surroundings InBody = aroundChild(S, Around);
  Surroundings InOther = InBody;
  InOther.OnEntry = Around.OnEntry.inOther(S);
  S.Other = replaceNests(std::move(S.Other), InOther, Replace);
  S.Body = replaceNests(std::move(S.Body), InBody, Replace);
  return S;
}

Surroundings aroundRoot(const LoopFacts &Facts, Surroundings Around) {
  for (const Block *B : {&Facts.Loads, &Facts.Before})
    for (const Stmt &S : *B)
      Around.OnEntry.pass(S);
  Around.After.Next =
      liveBefore(Facts.After, liveBefore(Facts.Stores, Around.After.Next));
  Around.Bases = Facts.Bases;
  Around.Twins = Facts.Twins;
  return Around;
}

Surroundings aroundChild(const Stmt &Loop, Surroundings Around) {
  Around.OnEntry = Around.OnEntry.inBody(Loop);
  Around.After = livenessInside(Loop, Around.After);
  return Around;
}

bool hasClauses(const Stmt &S) { return hasScheduleClauses(S) || isTuned(S); }

bool hasScheduleClauses(const Stmt &S) {
  if (!S.Loop)
    return false;
  const LoopSchedule &Asked = S.Loop->Schedule;
  // Advice asks for an order at most, and every schedule keeps what that means.
  return (!Asked.Levels.empty() && !Asked.IsAdvice) || Asked.Unroll != 0 ||
         Asked.IsKernel || Asked.Collapse != 0 || Asked.Tile != 0 ||
         !Asked.Cached.empty() || !S.Loop->PrivateSections.empty();
}

bool isKeptInOrder(const Stmt &Loop) {
  const LoopSchedule &Asked = Loop.Loop->Schedule;
  return (Asked.find(ScheduleClause::Seq) ||
          Asked.find(ScheduleClause::Host)) &&
         !Asked.find(ScheduleClause::Parallel) &&
         !Asked.find(ScheduleClause::Vector);
}

Block surround(LoopFacts &Facts, Block Middle) {
  Block Code = std::move(Facts.Before);
  append(Code, std::move(Middle));
  append(Code, std::move(Facts.After));
  append(Code, std::move(Facts.Stores));
  return Code;
}

} // namespace acccc
