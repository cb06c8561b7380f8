#ifndef ACCCC_PLAN_TILES_PRODUCTS_ENDS_H
#define ACCCC_PLAN_TILES_PRODUCTS_ENDS_H

#include "Plan/Tiles/Tiling.h"

namespace acccc {

/// Has each product take the statements that start or finish its elements from
/// the tilings beside it. G is the graph of them all.
void absorbEnds(std::vector<Tiling> &Tilings, const DependenceGraph &G,
                Tiler &T);

/// Whether no step of the product S comes before Step, if Way is -1; or after
/// it, if Way is 1. The counters of its outer sums hold their values.
Expr isAtEnd(const Product &Shape, const Statement &S, const Polynomial &Step,
             Wide Way, const Tiler &T);

/// Gives Shape's cells their memory. Row and Lane count from the first cell.
void placeCells(Product &Shape, const Polynomial &Row, const Polynomial &Lane,
                Tiler &T);

} // namespace acccc

#endif
