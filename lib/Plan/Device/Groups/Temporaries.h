#ifndef ACCCC_PLAN_DEVICE_GROUPS_TEMPORARIES_H
#define ACCCC_PLAN_DEVICE_GROUPS_TEMPORARIES_H

#include "Plan/Device/Groups/Spread.h"

namespace acccc {

/// An array that the nests write before they read it, and that nothing else
/// uses. Each element is written at just one point of the grid.
struct Temporary {
  struct Use {
    const Spread::Member *By;
    const Touch *Access;
    /// For each dimension: from the point that uses the element to the one that
    /// writes it. Constants, and the counters of short loops.
    std::vector<Polynomial> Offsets;

    bool isInPlace() const;
  };

  Symbol Array;
  Var Address;
  std::string Name;
  Type Ty;
  /// In the order of the text, and so a store is first.
  std::vector<Use> Uses;
};

/// The arrays of which the nests read only what they have written.
std::set<Symbol> findSelfMade(const AffineNest &Nests);

/// Candidates are the addresses of arrays whose content matters to nothing but
/// the nests.
std::vector<Temporary> findTemporaries(const Spread &Nests,
                                       const std::set<Symbol> &SelfMade,
                                       const VarSet &Candidates);

/// Puts a variable in place of T, which is used only where it is written.
void keepInVariable(const Temporary &T, Spread &Nests, VariablePool &Variables);

} // namespace acccc

#endif
