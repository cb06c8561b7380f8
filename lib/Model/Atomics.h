#ifndef ACCCC_MODEL_ATOMICS_H
#define ACCCC_MODEL_ATOMICS_H

#include "Model/Stmt.h"

/// An `atomic` statement is ordinary loads and stores with marked references,
/// so a pass that only asks what a program touches needs no case for it:
///
///   read      v = *x
///   write     *x = e
///   update    *x = f(*x)
///   capture   v = *x, directly ahead of a write or an update of x
///
/// Marked loads stand nowhere else. No pass may move one, part the two halves
/// of a capture, or put an access in vector lanes or in a variable.
namespace acccc {

inline bool isAtomic(const Expr &E) {
  return E->Kind == Op::Load && E->Source && E->Source->IsAtomic;
}
inline bool isAtomicRead(const Stmt &S) {
  return S.Kind == Stmt::Assign && isAtomic(S.value());
}
inline bool isAtomicStore(const Stmt &S) {
  return S.Kind == Stmt::Store && S.Source && S.Source->IsAtomic;
}
template <class Tree> bool hasAtomics(const Tree &Code) {
  return anyStmt(
      Code, [](const Stmt &S) { return isAtomicRead(S) || isAtomicStore(S); });
}

} // namespace acccc

#endif
