#ifndef ACCCC_FRONTEND_LIBRARY_EVENTS_H
#define ACCCC_FRONTEND_LIBRARY_EVENTS_H

#include "Frontend/AttachedDirective.h"

namespace clang {
class ASTContext;
} // namespace clang

namespace acccc {

/// A declaration whose scope the profiling interface sees as the compute
/// construct with this marker. Empty if it is none of OpenACC's, or if its
/// jumps allow no such scope.
std::string constructEvents(const clang::Stmt *Marker,
                            const DirectiveIndex &Index,
                            const clang::ASTContext &Context);

} // namespace acccc

#endif
