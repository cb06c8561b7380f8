#ifndef ACCCC_PLAN_TILES_PRODUCTS_LINES_H
#define ACCCC_PLAN_TILES_PRODUCTS_LINES_H

#include "Plan/Tiles/Span.h"

namespace acccc {

/// A counter, and the first and last of its values in a tile.
struct Stretch {
  Symbol Counter;
  Polynomial Low;
  Polynomial High;

  Polynomial offset() const { return Polynomial::of(Counter) - Low; }
  Polynomial length() const { return High - Low + 1; }
  Facts facts() const { return {offset(), High - Polynomial::of(Counter)}; }
};

/// Facts that say that All hold all over some stretches; or, unless Everywhere,
/// that each may hold somewhere.
Facts over(Facts All, llvm::ArrayRef<Stretch> Sides, bool Everywhere = true);

/// A loop that the back end leaves as it is.
Block plainLoop(const Stretch &Along, Block Body, const Tiler &T,
                std::int64_t Step = 1);

/// Runs Body at each point of Along at which Needed hold. The runs must be
/// independent. A line is short, so where it can it ends in a masked vector.
Block planLine(const Block &Body, const Stretch &Along, const Facts &Needed,
               Tiler &T);

/// Stores so many zeros of Ty from Address on.
Block clear(const Expr &Address, Type Ty, std::int64_t Count);

/// The bytes by which Address moves with each step of a counter; null if those
/// are not always the same.
Expr strideOf(const Expr &Address, Symbol Counter, const Tiler &T);

/// E with these values for some counters.
Expr at(const Expr &E,
        std::initializer_list<std::pair<Symbol, Polynomial>> Values,
        const Tiler &T);

} // namespace acccc

#endif
