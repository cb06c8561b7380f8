#ifndef ACCCC_FRONTEND_NOTATION_LOOPS_H
#define ACCCC_FRONTEND_NOTATION_LOOPS_H

#include "Frontend/Notation/Elements.h"

namespace acccc::notation {

/// Where an array statement or a reduction stands.
struct Site {
  /// The loop directive of the region around it, as in "acc loop"; else empty.
  llvm::StringRef LoopDirective;
  /// The `#` of a loop directive that the user put before it.
  clang::SourceLocation OwnDirective;
  /// The statement ahead of which a reduction may run; null if there is none.
  const clang::Stmt *Ahead = nullptr;
  bool InBlock = false;
  /// Outside a block: the parameters of a function, or `this`, are in scope.
  bool CanCapture = false;
};

/// These put loops in place of the notation, and say so in Out.
void lowerStatement(const clang::Stmt *S, const Facts &Known, const Site &Where,
                    Lowering &L, Remarks &Out);
void lowerReduction(Node E, const BuiltIn &B, const Facts &Known,
                    const Site &Where, Lowering &L, Remarks &Out);

/// Whether the planner sees the loops, and gives the remarks on their vectors.
bool isPlanned(const Site &Where, const Lowering &L);

} // namespace acccc::notation

#endif
