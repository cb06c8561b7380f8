#ifndef ACCCC_ANALYSIS_AFFINE_DESCRIBING_H
#define ACCCC_ANALYSIS_AFFINE_DESCRIBING_H

#include "Analysis/Affine/AffineNest.h"
#include "Analysis/Guards/Guard.h"

namespace acccc {

/// What the steps of describeAffine() share.
struct Describing {
  AffineNest &Out;
  const AnalysisSetting &Setting;
  Guard Checks;
  bool NeedsCells;
  /// The symbol that stands for each product of values that do not vary.
  std::map<Monomial, Symbol> Parameters;

  /// P with such symbols; nothing if it multiplies something that varies.
  std::optional<Polynomial> linear(const Polynomial &P);
  /// The values of Kept for which All may hold. Clears IsExact unless it does.
  Polyhedra solve(const Facts &All, llvm::ArrayRef<Symbol> Kept, bool &IsExact);
};

// The steps, in order. Each gives false if the nests have no affine form.

/// Cuts Out.Code into statements, and expands the scalars that pass from one to
/// another. LiveAfter may be read after the nests.
bool findStatements(Describing &D, const VarSet &LiveAfter);
/// Gives subscripts and cells to the accesses of each array that is written.
bool findElements(Describing &D);

} // namespace acccc

#endif
