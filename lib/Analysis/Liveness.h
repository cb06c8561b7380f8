#ifndef ACCCC_ANALYSIS_LIVENESS_H
#define ACCCC_ANALYSIS_LIVENESS_H

#include "Model/Stmt.h"

namespace acccc {

/// The variables that B may read before it assigns them, if After may be read
/// once it ends. A Leave out of B counts as its end.
VarSet liveBefore(const Block &B, const VarSet &After = {});
VarSet liveBefore(const Stmt &S, const VarSet &After = {});

/// What may be read after a statement.
struct Liveness {
  /// If it ends in the ordinary way.
  VarSet Next;
  /// If a Leave jumps out of it.
  VarSet Exits;
};
std::vector<Liveness> livenessAfterEach(const Block &B, const Liveness &After);
/// Covers the end of each of S's own blocks.
Liveness livenessInside(const Stmt &S, const Liveness &After);

/// Drops the assignments, and then the empty statements, that neither memory
/// nor After depends on.
void removeDeadCode(Block &B, const VarSet &After);

/// Whether every run of B assigns V.
bool alwaysAssigns(const Block &B, Var V);

} // namespace acccc

#endif
