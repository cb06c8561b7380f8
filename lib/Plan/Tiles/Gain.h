#ifndef ACCCC_PLAN_TILES_GAIN_H
#define ACCCC_PLAN_TILES_GAIN_H

#include "Plan/Tiles/Tiling.h"

namespace acccc {

/// A schedule that beats sharing the loops as they are written.
struct Gain {
  /// They run one after the other.
  std::vector<Tiling> Tilings;
  /// Whether the loops are long enough for that, before the guard.
  Expr IsLarge;
};

/// Quick tests of the statements, before their dependences are known.
bool mayGain(const AffineNest &N, const LoopFacts &Root, Planning &P);
bool mayFuse(const AffineNest &N);

/// For one nest, whose outermost loop Root describes.
std::optional<Gain> findGain(const LoopFacts &Root, Tiler &T);
/// For consecutive nests. See fuse() for Dying.
std::optional<Gain> findFusion(const VarSet &Dying, Tiler &T);

} // namespace acccc

#endif
