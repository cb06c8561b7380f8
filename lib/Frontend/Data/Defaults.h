#ifndef ACCCC_FRONTEND_DATA_DEFAULTS_H
#define ACCCC_FRONTEND_DATA_DEFAULTS_H

#include "Frontend/Data/Mentions.h"
#include "Frontend/Diagnoser.h"
#include "Frontend/Lower/Region.h"

namespace acccc {

/// Null for the body of a task for a device, which needs none.
const AttachedDirective *directiveOf(const RegionSite &Site,
                                     const DirectiveIndex &Index);
/// The region's own directive, and then those around it from the inside out.
std::vector<const AttachedDirective *>
directivesOver(const RegionSite &Site, const DirectiveIndex &Index);

/// Reports the variables that `default(none)` forbids in a region.
void checkDefaultNone(const RegionSite &Site, const DirectiveIndex &Index,
                      Diagnoser &Diags);
/// What `default(present)` covers: the region's arrays that no clause names.
std::vector<Mention> presentByDefault(const RegionSite &Site,
                                      const DirectiveIndex &Index,
                                      const clang::ASTContext &Context);

} // namespace acccc

#endif
