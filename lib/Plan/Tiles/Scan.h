#ifndef ACCCC_PLAN_TILES_SCAN_H
#define ACCCC_PLAN_TILES_SCAN_H

#include "Plan/Tiles/Products/Product.h"
#include "Plan/Tiles/Tiler.h"

namespace acccc {

/// What is known of the tiles that a graph's instances lie in.
struct ScanHints {
  /// Hyperplanes for statements that share no loop in the text.
  std::vector<Hyperplane> Band;
  /// The statements whose tiles fit a product's panels.
  std::map<const Statement *, Product> Products;
  /// Innermost loops stream through rows that the next run leaves alone.
  bool HasLongRows = false;
};

/// Loops for one thread that run each of G's instances once, wherever Context
/// holds. Each loop is chosen for speed, and then checked against G's edges.
Block scan(const DependenceGraph &G, const ScanHints &Hints,
           const Polyhedra &Context, Tiler &T);
/// The same for one part, with plain loops over these hyperplanes.
Block scanPlainly(const DependenceGraph &G, llvm::ArrayRef<Hyperplane> Order,
                  const Polyhedra &Context, Tiler &T);

} // namespace acccc

#endif
