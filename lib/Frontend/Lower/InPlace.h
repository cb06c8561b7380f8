#ifndef ACCCC_FRONTEND_LOWER_INPLACE_H
#define ACCCC_FRONTEND_LOWER_INPLACE_H

#include "Frontend/Lower/Region.h"
#include "Frontend/Lower/SourceFacts.h"

namespace acccc::lowering {

/// Checks that OpenMP can share out a loop that the user asserts to be
/// parallel, and that its text shows no dependence. Directive may be null.
/// If the assertion cannot be followed, Out gets a warning that says why.
std::optional<InPlaceLoop> planInPlace(const clang::Stmt *Loop,
                                       const AttachedDirective *Directive,
                                       const clang::FunctionDecl *Function,
                                       SourceFacts &Facts, const Options &Opts,
                                       Remarks &Out);

} // namespace acccc::lowering

#endif
