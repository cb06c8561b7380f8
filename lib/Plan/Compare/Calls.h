#ifndef ACCCC_PLAN_COMPARE_CALLS_H
#define ACCCC_PLAN_COMPARE_CALLS_H

#include "Model/Stmt.h"

#include <acccc/compare.h>

/// The model's way to <acccc/compare.h>.
namespace acccc::compare {

inline Expr ask(Type Ty, const std::string &Name, std::vector<Expr> Operands) {
  return call(Op::Runtime, Ty, "acccc_compare_" + Name, std::move(Operands));
}
inline Stmt tell(const std::string &Name, std::vector<Expr> Operands = {}) {
  return effect("acccc_compare_" + Name, std::move(Operands));
}
inline Expr small(std::size_t Value) { return integer(IntType, Wide(Value)); }

/// The runtime's buffers hold values of any type, at any alignment.
inline std::shared_ptr<const Reference> ofRuntime() {
  return std::make_shared<const Reference>(Reference{.IsUntyped = true});
}
inline Expr valueIn(Var Access) {
  return field(read(Access), offsetof(acccc_access, value));
}
inline Expr boundIn(Var Access) {
  return field(read(Access), offsetof(acccc_access, bound));
}

} // namespace acccc::compare

#endif
