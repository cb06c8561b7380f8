#ifndef ACCCC_ANALYSIS_EVIDENCE_NAMING_H
#define ACCCC_ANALYSIS_EVIDENCE_NAMING_H

#include "Analysis/Evidence/Sample.h"

namespace acccc {

/// The user's name for a parameter; empty if the user has none for it.
std::string userNameOf(Symbol S, const Nest &N);
/// Likewise for a loop's counter.
std::string counterNameOf(const Level &L);
/// One item as it is, and several as `(a, b)`.
std::string tupleOf(const std::vector<std::string> &Items);

/// Puts a solution into the user's terms. Code is what N describes.
class SampleNames {
public:
  SampleNames(const Block &Code, const Known &OnEntry, const Nest &N,
              const SamplePoint &Sample);

  /// Such as `(i, j) = (1, 0)`, or `number 2` for a loop with no counter.
  std::string iteration(const Point &At, int Instance);
  /// A's text with numbers for its subscripts, if they can all be told.
  std::optional<std::string> element(const Access &A, int Instance);

  /// Some element so far lies outside its row, as no valid program's does.
  bool leavesRow() const { return LeavesRow; }

  /// Has given() name the parameters of P. False if one has no name.
  bool state(const Polynomial &P);
  /// Such as `k = 1 and j = 0`.
  std::string given() const;

private:
  /// Follows the variables from B's start to Site.
  void walkTo(const Block &B, const Stmt *Site, const Point &At, int Instance,
              Known &Values) const;
  void enter(const Level &L, int Instance, Known &Values) const;
  void stateStart(const Level &L, const Point &At, int Instance);
  std::set<Symbol> parametersOf(const Polynomial &P) const;

  const Block &Code;
  const Known &OnEntry;
  const Nest &N;
  const SamplePoint &Sample;
  Known AtStart;
  std::set<Symbol> Stated;
  bool LeavesRow = false;
};

} // namespace acccc

#endif
