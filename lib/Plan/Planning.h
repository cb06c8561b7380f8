#ifndef ACCCC_PLAN_PLANNING_H
#define ACCCC_PLAN_PLANNING_H

#include "Plan/Remarks/Report.h"

namespace acccc {

/// What the steps that plan one fragment share.
struct Planning {
  const Fragment &F;
  VariablePool &Variables;
  const Machine &Target;
  const PlanOptions &Options;
  AnalysisSetting Setting;
  Report Told;
  /// Each thread's view of its team.
  Var Member;
  /// Some loop got a hint, or was changed.
  bool IsChanged = false;
  /// Even on one thread the plan beats what the back end would make of the
  /// user's loops.
  bool HasEdge = false;
  /// A loop is cut only once.
  std::set<const LoopSource *> Distributed;

  /// Each takes the back end about as long as the nest itself twice over.
  int ExtraVersions = 0;
  std::vector<LoopTrust> Trusted;

  /// Whether a nest may have one more version: tiles, outer lanes or streams.
  bool hasRoomForVersion(const Stmt &Loop) {
    constexpr int Most = 32;
    if (ExtraVersions >= Most)
      Told.note(Loop, RemarkKind::NotRescheduled,
                {"its region has too many nests"});
    return ExtraVersions < Most;
  }

  /// Analyses Loop, and gives it its verdict if it has none yet.
  LoopFacts judge(const Stmt &Loop, const Surroundings &Around);
};

/// Replaces each statement of B that holds a loop by what Replace gives.
Block replaceNests(
    Block B, const Surroundings &Around,
    llvm::function_ref<Block(Stmt, const Surroundings &)> Replace);
/// Applies replaceNests to both of S's blocks.
Stmt replaceNestsIn(
    Stmt S, const Surroundings &Around,
    llvm::function_ref<Block(Stmt, const Surroundings &)> Replace);

/// The surroundings of Facts.Loop, once its guard has passed.
Surroundings aroundRoot(const LoopFacts &Facts, Surroundings Around);
/// The surroundings of the only statement in Loop's body.
Surroundings aroundChild(const Stmt &Loop, Surroundings Around);

/// Whether a directive says how the loop S is to run. An assertion does not.
bool hasScheduleClauses(const Stmt &S);
/// Likewise, or a tuning pragma does, which counts only on the host.
bool hasClauses(const Stmt &S);
/// Whether the user asks for Loop to run in order.
bool isKeptInOrder(const Stmt &Loop);
/// Takes Facts's code from Before to Stores, with Middle in place of its Loop.
Block surround(LoopFacts &Facts, Block Middle);

} // namespace acccc

#endif
