#ifndef ACCCC_FRONTEND_PROFILE_LOOPTIMING_H
#define ACCCC_FRONTEND_PROFILE_LOOPTIMING_H

#include "Frontend/SourceEditor.h"

#include "llvm/ADT/ArrayRef.h"

namespace clang {
class ASTContext;
class Stmt;
} // namespace clang

namespace acccc {

/// Lets a profile see a loop that threads share in place, with its own trips if
/// they can be found with no effect. Instances are those of its template.
void timeLoopInPlace(llvm::ArrayRef<const clang::Stmt *> Instances,
                     const clang::ASTContext &Context, SourceEditor &Editor);

} // namespace acccc

#endif
