#ifndef ACCCC_ANALYSIS_SLICE_H
#define ACCCC_ANALYSIS_SLICE_H

#include "Model/Stmt.h"

namespace acccc {

/// Gives the statements that go ahead of a copied statement, and may change
/// that copy. The first argument is the original.
using Probe = llvm::function_ref<Block(const Stmt &, Stmt &)>;

/// A copy of B that writes no memory and changes no variable but Results. It
/// keeps only what Results and the probes need. A While's probe goes ahead of
/// its test.
Block slice(const Block &B, Probe Insert, const VarSet &Results,
            VariablePool &Variables);

/// The condition on which evaluating E evaluates a node that passes Test.
Expr reaches(const Expr &E, llvm::function_ref<bool(const Expr &)> Test);

/// Makes B use another variable in place of each of Vars.
Substitution renameVariables(Block &B, const VarSet &Vars,
                             VariablePool &Variables);

/// The address that Address is an offset from.
Expr rootOf(Expr Address);
/// The same steps from another root.
Expr withRoot(const Expr &Address, const Expr &Root);

} // namespace acccc

#endif
