#ifndef ACCCC_PLAN_REMARKS_REPORT_H
#define ACCCC_PLAN_REMARKS_REPORT_H

#include "Analysis/LoopFacts.h"
#include "Plan/Plan.h"

namespace acccc {

/// Collects what the user is told of a fragment's loops. It says nothing of a
/// loop that the user did not write there, and nothing twice.
class Report {
public:
  explicit Report(const Fragment &F) : F(F) {}

  /// Only the first verdict on a loop counts: that on the loop as written.
  void verdict(const Stmt &Loop, const LoopFacts &Facts);
  bool hasVerdict(const Stmt &Loop) const;
  /// Puts Advice under the first of Loop's refusals that is about Name.
  void advise(const Stmt &Loop, const std::string &Name, Remark Advice);
  void note(const Stmt &Loop, RemarkKind Kind,
            std::vector<std::string> Arguments = {});
  void guarded(const Stmt &Loop, const LoopFacts &Facts);
  void reductions(const Stmt &Loop, const LoopFacts &Facts);

  /// Threads share Loop, together with Depth - 1 loops inside it.
  void shared(const Stmt &Loop, unsigned Depth);
  /// Root is a kernel, told of at Innermost, with these loops in parallel.
  void kernel(const Stmt &Root, const Stmt &Innermost,
              const std::map<const LoopSource *, std::string> &Schedules);
  void collapsed(const Stmt &Loop);
  void vectorized(const Stmt &Loop, unsigned Lanes, bool HasReductions);
  void outerVectorized(const Stmt &Loop, unsigned AtOnce);
  /// Loop has the lanes of Partner, with which it is fused.
  void likewise(const Stmt &Loop, const Stmt &Partner);
  /// A tile, or a device's block, takes Side of Loop's iterations.
  void tiled(const Stmt &Loop, std::int64_t Side) {
    recordOf(Loop).Side = Side;
  }
  /// The sides that tiled() has been told of.
  std::map<const LoopSource *, std::int64_t> sides() const;
  /// Adds to Loop's line in the printed plan.
  void decide(const Stmt &Loop, const std::string &Words);

  /// Forgets what is reported while Plan runs, unless a loop is restructured.
  void quietly(llvm::function_ref<void()> Plan);

  /// Keeps only the verdicts and warnings of what is reported meanwhile.
  void asFallback(llvm::function_ref<void()> Plan);
  /// Forgets all of it unless Plan gives true.
  void tentatively(llvm::function_ref<bool()> Plan);

  void finish(Remarks &Out, std::vector<LoopDecision> &Decisions);

private:
  struct Record {
    bool HasVerdict = false;
    bool IsShared = false;
    bool IsVector = false;
    bool IsOnDevice = false;
    unsigned Collapses = 0;
    unsigned Lanes = 0;
    std::int64_t Side = 0;
    std::map<std::string, VarSet> WantsRestrict;
    std::string Counter;
    std::vector<std::string> Words;
    Remarks Said;
  };

  Record &recordOf(const Stmt &Loop) { return Records[Loop.Loop.get()]; }
  void add(const Stmt &Loop, Remark R);
  void explain(const Stmt &Loop, const Hindrance &O);
  void noteUnusedSizes(const Stmt &Loop);
  std::string scheduleOf(const Stmt &Loop);
  void finish(const Block &B, unsigned Depth, Remarks &Out,
              std::vector<LoopDecision> &Decisions);

  const Fragment &F;
  std::map<const LoopSource *, Record> Records;
};

} // namespace acccc

#endif
