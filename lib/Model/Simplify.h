#ifndef ACCCC_MODEL_SIMPLIFY_H
#define ACCCC_MODEL_SIMPLIFY_H

#include "Model/Fragment.h"

namespace acccc {

/// What the front end added to the user's program in order to express it.
struct Scaffolding {
  /// Variables that the user would not miss: operands held across a side
  /// effect, references, and the variables of inlined functions.
  VarSet Temporaries;
  /// For Storage that holds one scalar whose address is taken, the variable to
  /// use if the address turns out not to be needed.
  std::map<Var, Var, VarOrder> Cells;
};

/// Takes the scaffolding down, so that F reads as a person would write it in C.
/// Every loop that is not inlined stays, and so does every rounding.
void simplify(Fragment &F, Scaffolding Added);

/// select(), or And or Or where that says the same.
Expr chooseValue(const Expr &Condition, const Expr &X, const Expr &Y);

} // namespace acccc

#endif
