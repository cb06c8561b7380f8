#ifndef ACCCC_PLAN_PROFILE_COUNTING_H
#define ACCCC_PLAN_PROFILE_COUNTING_H

#include "Model/Stmt.h"

namespace acccc {

/// What a block will do, found where it starts.
struct WorkCount {
  /// It changes nothing but new variables.
  Block Code;
  /// Of DoubleType, and valid after Code. Iterations are those of the deepest
  /// loops that are counted, and null if none is.
  Expr Iterations;
  Expr Operations;
  Expr Bytes;
  /// No loop is left out.
  bool IsWhole = true;
};

/// A loop is counted if it surely runs, and to its end, and its bounds follow
/// from what is known at the start. Those may be in memory only with MayLoad.
WorkCount countWork(const Block &B, bool MayLoad, VariablePool &Variables);

} // namespace acccc

#endif
