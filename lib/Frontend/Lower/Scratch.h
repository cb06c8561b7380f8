#ifndef ACCCC_FRONTEND_LOWER_SCRATCH_H
#define ACCCC_FRONTEND_LOWER_SCRATCH_H

#include "Frontend/Lower/SourceFacts.h"

namespace acccc::lowering {

/// Whether the text shows that every run of a loop's Body sets the same
/// elements of Array before it uses them, and uses no others. Each thread can
/// then have its own copy. Body has no label, and no jump out of the loop.
bool isScratch(const clang::VarDecl *Array, const clang::Stmt *Body,
               const SourceFacts &Facts);

} // namespace acccc::lowering

#endif
