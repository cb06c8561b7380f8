#ifndef ACCCC_FRONTEND_LOWER_INPLACE_H
#define ACCCC_FRONTEND_LOWER_INPLACE_H

#include "Frontend/Lower/Region.h"
#include "Frontend/Lower/SourceFacts.h"

namespace acccc {

/// Checks that OpenMP can share out a loop that the user asserts to be
/// parallel, and that its text shows no dependence. Directive may be null.
std::optional<InPlaceLoop> planInPlace(const clang::Stmt *Loop,
                                       const AttachedDirective *Directive,
                                       const clang::FunctionDecl *Function,
                                       SourceFacts &Facts, const Options &Opts);

} // namespace acccc

#endif
