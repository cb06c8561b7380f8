#ifndef ACCCC_PLAN_TILES_PRODUCT_H
#define ACCCC_PLAN_TILES_PRODUCT_H

#include "Analysis/Affine/AffineNest.h"
#include "Plan/Machine.h"

namespace acccc {

/// A statement that updates an element of a matrix with values of its row and
/// values of its column, as a matrix product does. Its operators are free.
struct Product {
  /// The depths of three of its loops. The store is contiguous along Lane, and
  /// stays where it is along Sum.
  size_t Row = 0;
  size_t Lane = 0;
  size_t Sum = 0;
  /// The largest expressions that do not change along Lane, or along Row.
  std::vector<Expr> OfRows;
  std::vector<Expr> OfLanes;

  /// A register tile has Rows times Vectors accumulators, of Lanes lanes.
  std::int64_t Rows = 0;
  std::int64_t Vectors = 0;
  std::int64_t Lanes = 0;
  /// The most iterations along Sum and Lane that the caches have room for.
  std::int64_t Depth = 0;
  std::int64_t Breadth = 0;

  std::int64_t width() const { return Vectors * Lanes; }
};

/// Whether the target may fuse E, or the product that it negates, with a sum.
inline bool couldFuse(const Expr &E) {
  return E->Ty.Kind == Type::Real &&
         (E->Kind == Op::Mul || E->Kind == Op::Negate);
}
/// Whether E's operands are the terms of a sum. IsTerm says that E is one.
inline bool passesFusion(const Expr &E, bool IsTerm) {
  return E->Kind == Op::Add || E->Kind == Op::Sub ||
         (IsTerm && E->Kind == Op::Negate);
}

std::optional<Product> productOf(const Statement &S, const Machine &Target);

} // namespace acccc

#endif
