#ifndef ACCCC_PLAN_COMPARE_NAMING_H
#define ACCCC_PLAN_COMPARE_NAMING_H

#include "Model/Stmt.h"

namespace acccc::compare {

/// How the runtime turns an address into the user's `a[3][7]` or `p[5].x`. The
/// members are as for acccc_compare_access and acccc_compare_load.
struct Naming {
  std::string Pattern;
  std::size_t Leading = 0;
  std::vector<Expr> Shape = {};
  Expr Base = integer(AddressType, 0);
};

/// What is known of the variables that addresses start from.
struct Pointers {
  /// Where each was loaded from.
  Substitution LoadedFrom;
  /// The value of one that is assigned just once.
  Substitution Values;
  /// The first value of one that moves through an array.
  Substitution Starts;
};

/// Address holds no load.
Naming nameAccess(const Reference &Source, const Expr &Address, Type Ty,
                  const Pointers &Known);

} // namespace acccc::compare

#endif
