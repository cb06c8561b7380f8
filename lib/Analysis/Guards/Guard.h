#ifndef ACCCC_ANALYSIS_GUARDS_GUARD_H
#define ACCCC_ANALYSIS_GUARDS_GUARD_H

#include "Analysis/Addresses/Accesses.h"

namespace acccc {

/// What has to be checked at run time before a nest may run in parallel.
class Guard {
public:
  explicit Guard(Nest &N) : N(&N) {}

  /// These give false, and add nothing, if that is known to be untrue or cannot
  /// be checked. Why is for the user.
  bool require(Condition C, const std::string &Why);
  bool require(const std::vector<Condition> &All, const std::string &Why);
  bool requireNeeds(const Point &At);
  bool requireAssumption(const Assumption &A);

  /// Has the guard leave P's value in Into, of IndexType.
  void compute(Var Into, const Polynomial &P) { Results.emplace_back(Into, P); }

  size_t size() const { return Required.size(); }
  const std::vector<std::string> &reasons() const { return Reasons; }

  /// Code that leaves to Fail unless all is as required. None of its arithmetic
  /// overflows. Each inspection is an Invoke that holds its statements.
  Block build(unsigned Fail, VariablePool &Variables) const;

private:
  bool require(Condition C, const std::string &Why, const Facts &Given);
  bool requireEverywhere(const Polynomial &Claim, const Point &At);

  Nest *N;
  std::vector<Condition> Required;
  std::vector<std::string> Reasons;
  std::vector<std::pair<Var, Polynomial>> Results;
};

/// P, which does not vary, as IndexType. It wraps if it is too large.
Expr expressionOf(const Polynomial &P, const SymbolTable &Symbols);

} // namespace acccc

#endif
