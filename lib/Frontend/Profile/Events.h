#ifndef ACCCC_FRONTEND_PROFILE_EVENTS_H
#define ACCCC_FRONTEND_PROFILE_EVENTS_H

#include "Frontend/AttachedDirective.h"

namespace clang {
class ASTContext;
} // namespace clang

namespace acccc {

/// A declaration whose scope a profile sees as the region with this root, and
/// callbacks too if it is a construct of OpenACC's. Empty if its jumps allow no
/// such scope.
std::string constructEvents(const clang::Stmt *Root,
                            const DirectiveIndex &Index,
                            const clang::ASTContext &Context);

} // namespace acccc

#endif
