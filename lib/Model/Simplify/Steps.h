#ifndef ACCCC_MODEL_SIMPLIFY_STEPS_H
#define ACCCC_MODEL_SIMPLIFY_STEPS_H

#include "Model/Simplify.h"

#include <unordered_set>

namespace acccc {

/// What the steps of simplify() share.
struct Simplification {
  VariablePool &Variables;
  Scaffolding Added;
  /// Variables that `private` clauses mention, and that must stay as they are.
  VarSet Pinned;
  /// The values of assignments whose result is read once.
  std::unordered_set<Expr> UsedOnce;
  /// Addresses are resolved before any load or condition moves. Until then a
  /// temporary's store would seem to change what the moved expression reads.
  bool AddressesOnly = true;
  bool Changed = false;

  bool isTemporary(Var V) const {
    return Added.Temporaries.contains(V) && !Pinned.contains(V);
  }
  Var newTemporary(std::string Name, Type Ty) {
    const Var V = Variables.add(std::move(Name), Ty);
    Added.Temporaries.insert(V);
    return V;
  }
};

/// An address as a number of bytes from a base that is not itself of that form.
struct Displacement {
  Expr Base;
  Wide Bytes = 0;
};
Displacement displacementOf(const Expr &Address);

/// Turns jumps into branches, and branches that choose a value into Selects.
void straightenControl(Block &B, Simplification &State);
/// Replaces Storage that is only accessed at constant offsets by variables.
void scalarizeStorage(Block &B, Simplification &State);
/// Drops dead assignments to the fragment's own variables, and fills UsedOnce.
void dropUnusedValues(Block &B, Simplification &State);
/// Replaces temporaries by their values, and unrolls tiny inlined loops.
void propagateValues(Block &B, Simplification &State);
/// Moves the update in `*p++` after the use, and out of a loop's test.
void delayUpdates(Block &B, Simplification &State);
/// Takes nested minima and maxima apart, so that each step is an update of the
/// variable that they accumulate in.
void splitChoices(Block &B, Simplification &State);

} // namespace acccc

#endif
