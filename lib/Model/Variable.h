#ifndef ACCCC_MODEL_VARIABLE_H
#define ACCCC_MODEL_VARIABLE_H

#include "Model/Type.h"

#include <memory>
#include <set>
#include <string>
#include <vector>

namespace acccc {

/// A scalar that no load or store can reach. Whatever has an address (an array,
/// a record, a global, a scalar whose address escapes) is memory instead, and
/// its Variable is an address that never changes: see IsObject.
struct Variable {
  /// As the user spelled it. Names need not be unique.
  std::string Name;
  Type Ty;
  /// It has its value, if any, from before the fragment.
  bool IsOuter = false;
  /// Its value, or an object's content, may be read after the fragment.
  bool IsLiveOut = false;
  /// The compiler named it, so a remark must not.
  bool IsMadeUp = false;

  // What is known of an address's value on entry to the fragment.

  /// It is the start of the declared object Name, distinct from all others.
  bool IsObject = false;
  /// That object's size; 0 when it is not a constant.
  std::int64_t ObjectBytes = 0;
  /// It points at a whole record or scalar, as a reference or `this` does.
  bool IsReadable = false;
  /// What is written through it is reached in no other way, and the converse.
  bool IsRestrict = false;
  /// Every allocation or declared object that it can point into; empty when
  /// that is unknown. Addresses with no origin in common never overlap.
  std::vector<unsigned> Origins;

  /// Orders variables the same way in every run. Set by the pool.
  unsigned Id = 0;
};

using Var = const Variable *;

struct VarOrder {
  bool operator()(Var A, Var B) const { return A->Id < B->Id; }
};
using VarSet = std::set<Var, VarOrder>;

inline VarSet joined(VarSet A, const VarSet &B) {
  A.insert(B.begin(), B.end());
  return A;
}
inline VarSet common(VarSet A, const VarSet &B) {
  std::erase_if(A, [&](Var V) { return !B.contains(V); });
  return A;
}
inline VarSet without(VarSet A, const VarSet &B) {
  std::erase_if(A, [&](Var V) { return B.contains(V); });
  return A;
}

/// Owns variables, and hands out the labels of scopes.
class VariablePool {
public:
  Variable *add(Variable V) {
    V.Id = All.size();
    return All.emplace_back(std::make_unique<Variable>(std::move(V))).get();
  }
  Variable *add(std::string Name, Type Ty) {
    return add({.Name = std::move(Name), .Ty = Ty});
  }
  unsigned newLabel() { return ++Labels; }

private:
  std::vector<std::unique_ptr<Variable>> All;
  unsigned Labels = 0;
};

} // namespace acccc

#endif
