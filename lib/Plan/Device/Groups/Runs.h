#ifndef ACCCC_PLAN_DEVICE_GROUPS_RUNS_H
#define ACCCC_PLAN_DEVICE_GROUPS_RUNS_H

#include "Plan/Device/Groups/Group.h"
#include "Plan/Device/Offloading.h"

namespace acccc {

/// Finds the consecutive nests of a fragment that make a group.
class Runs {
public:
  using Scheduler = llvm::function_ref<Block(Block, const Surroundings &)>;

  Runs(const Block &Whole, Offloading &O);

  /// Gives the code for B, which is a block of Whole. Other schedules each
  /// statement that is in no group, and Plainly the nests of a group for when
  /// its guard fails.
  Block schedule(Block B, const Surroundings &Around, Scheduler Other,
                 Scheduler Plainly);

  /// For a parallel loop whose guard has passed, and that holds one which only
  /// the analysis of the whole nest finds parallel. Puts both on the grid, and
  /// what is around the inner one in kernels of its own. Empty if it cannot.
  Block widen(const LoopFacts &Facts, Surroundings Around, Scheduler Plainly);

private:
  using Mentions = std::map<Var, size_t, VarOrder>;
  static Mentions mentionsIn(const Block &B);
  VarSet dyingIn(const Block &Nests) const;
  /// Empty unless Run is a group.
  Block launch(llvm::ArrayRef<Stmt> Run, Surroundings Around, Aim Wanted,
               Scheduler Plainly);

  Offloading &O;
  Mentions Everywhere;
};

} // namespace acccc

#endif
