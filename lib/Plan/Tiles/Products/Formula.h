#ifndef ACCCC_PLAN_TILES_PRODUCTS_FORMULA_H
#define ACCCC_PLAN_TILES_PRODUCTS_FORMULA_H

#include "Plan/Tiles/Products/Product.h"

namespace acccc {

/// Gives nothing unless all that S loads, but for its totals, is the same along
/// the loop at Row or along that at Lane.
std::optional<Formula> formulaOf(const Statement &S, size_t Row, size_t Lane,
                                 Planning &P);

} // namespace acccc

#endif
