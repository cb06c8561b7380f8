#ifndef ACCCC_FRONTEND_LOWER_LIMITS_H
#define ACCCC_FRONTEND_LOWER_LIMITS_H

#include "Frontend/AttachedDirective.h"
#include "Model/Stmt.h"

/// Planning takes more than linear time, so code beyond the limits of
/// docs/limits.md stays as written. Each function names the excess, as in
/// "contains ...", or gives an empty text.
namespace acccc::lowering {

/// For a region's own text. This takes linear time, whereas lowering would try
/// again at each level of nesting.
std::string excessOf(const clang::Stmt *Root, const DirectiveIndex &Directives);

/// For a model, with what was inlined into it.
std::string excessOf(const Block &Body);

} // namespace acccc::lowering

#endif
