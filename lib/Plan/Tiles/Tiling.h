#ifndef ACCCC_PLAN_TILES_TILING_H
#define ACCCC_PLAN_TILES_TILING_H

#include "Plan/Tiles/Grouping.h"
#include "Plan/Tiles/Scan.h"

namespace acccc {

/// A direction along which instances are cut into tiles.
struct Axis {
  Hyperplane H;
  /// The loop of the heaviest statement that it stands for.
  const AffineLoop *Loop = nullptr;
  /// A tile's side is at most Most, and a multiple of Grain if it can be.
  std::int64_t Most = 1;
  std::int64_t Grain = 1;
  /// Sides are exactly Most, and start at its multiples.
  bool IsOnGrid = false;
  /// The first and the last value of H in a tile.
  Symbol Low = 0;
  Symbol High = 0;
  /// For each part, if tiles overlap: how far it goes below Low and above High.
  std::vector<std::pair<Wide, Wide>> Reach;

  std::int64_t most(const PlanOptions &Options) const {
    return Options.MostTileSide == 0 ? Most
                                     : std::min(Most, Options.MostTileSide);
  }
};

/// How a team runs some statements that depend on each other.
struct Tiling {
  enum Manner : std::uint8_t {
    /// The first member runs them all.
    Alone,
    /// No dependence crosses the first Leading axes.
    Shared,
    /// The first two axes lean opposite ways. Tiles on which their numbers have
    /// one sum run at once.
    Diamonds,
    /// Rows of tiles along the first axis go round the members. Each follows
    /// the row before it along the second.
    Pipeline,
  };
  DependenceGraph G;
  Manner Kind = Alone;
  /// Outermost first. One member runs through those after the Leading ones.
  std::vector<Axis> Axes;
  size_t Leading = 0;
  ScanHints Hints;
  /// One of the axes is a time loop, which uses the same data again.
  bool TilesTime = false;
  /// For Diamonds: if set, the elements of a row that fit in the cache. Their
  /// side is chosen at run time, from this and the length of a row.
  std::int64_t Room = 0;

  const Statement &heaviest() const { return *G.Parts[G.heaviest()].Of; }
  /// The product that the heaviest statement is; or null.
  const Product *product() const {
    const auto Found = Hints.Products.find(&heaviest());
    return Found == Hints.Products.end() ? nullptr : &Found->second;
  }
  /// It is one product, and no element depends on another.
  bool isPlainProduct() const {
    return product() && Kind == Shared && G.Parts.size() == 1 &&
           G.onlyUpdates() && Axes.size() == heaviest().depth();
  }
  /// Moreover, the bounds of its loops are independent of each other.
  bool isBoxProduct() const {
    return isPlainProduct() && heaviest().Domain.isBox(heaviest().counters());
  }
};

/// The best tiling of G, which is a component or a group of them.
Tiling chooseTiling(DependenceGraph G, Tiler &T);

/// Strips of the outermost loop of G's parts, which is parallel.
Tiling chooseStrips(DependenceGraph G, Tiler &T);

/// Gives Out.Axes one more.
Axis &addAxis(Tiling &Out, Hyperplane H, size_t Depth, Tiler &T);
/// The bytes of one element of each array that G reaches.
std::int64_t bytesPerPoint(const DependenceGraph &G);
/// The elements of S's stores that fill a vector or a line, whichever is more.
std::int64_t laneGrainOf(const Statement &S, const Machine &Target);

/// Whether running the tiles in this manner keeps every dependence.
bool keepsDependences(const Tiling &Plan, const Tiler &T);

} // namespace acccc

#endif
