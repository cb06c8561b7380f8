#ifndef ACCCC_FRONTEND_PRAGMA_ATOMICS_H
#define ACCCC_FRONTEND_PRAGMA_ATOMICS_H

#include "Frontend/Pragma/Reader.h"

namespace acccc {

/// Finds the statements that may rely on an `atomic` directive. It is ignored,
/// so the user's word that a loop around it is independent does not hold. Nor
/// does it where tasks are made: those of two threads would not be ordered.
class AtomicFinder {
public:
  explicit AtomicFinder(const PragmaReader &Reader);

  /// Why Root must not run on a team; empty if it may. Follows calls. One that
  /// cannot be followed counts only if the translation unit has an `atomic` or
  /// a `routine` directive.
  llvm::StringRef obstacleIn(const clang::Stmt *Root) const;

private:
  const PragmaReader &Reader;
  bool IsPossible;
};

} // namespace acccc

#endif
