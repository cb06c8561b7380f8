#ifndef ACCCC_PLAN_TILES_SPAN_H
#define ACCCC_PLAN_TILES_SPAN_H

#include "Plan/Tiles/Tiler.h"

namespace acccc {

/// The values that a loop has to visit: none unless Guard holds, and else those
/// from Low to High.
struct Span {
  Facts Guard;
  Expr Low;
  Expr High;
  /// What then holds of the loop's symbol.
  Facts Bounds;
};

/// The bounds that All put on V. Either is null if they put none.
Span boundsOn(Symbol V, const Facts &All, const Tiler &T);

/// A span of V that covers each of Sets, wherever Context holds. They mention
/// nothing else that has no value yet.
Span spanOf(Symbol V, llvm::ArrayRef<Polyhedra> Sets, const Polyhedra &Context,
            Tiler &T);
/// The same for the values that H takes on G's instances.
Span spanOf(Symbol V, const DependenceGraph &G, const Hyperplane &H,
            const Polyhedra &Context, Tiler &T);

/// Runs Body with V from Low to High.
Stmt loopOver(Symbol V, const Expr &Low, const Expr &High, std::int64_t Step,
              Block Body, const Tiler &T);

/// Facts that say that All hold for every V from Low to High.
Facts throughout(Facts All, Symbol V, const Polynomial &Low,
                 const Polynomial &High);

} // namespace acccc

#endif
