#ifndef ACCCC_FRONTEND_ROUTINES_LEVELS_H
#define ACCCC_FRONTEND_ROUTINES_LEVELS_H

#include "Frontend/Routines/Directives.h"

namespace clang {
class Decl;
} // namespace clang

namespace acccc {

/// Makes Loop, which stands in Function and in no region, count where that is
/// called in one.
void adoptOrphan(AttachedDirective &Loop, const clang::FunctionDecl &Function,
                 const DirectiveIndex &Index, const Options &Opts);

/// Whether S calls a routine that is not `seq`, or reaches an orphaned loop.
bool callsForThreads(const clang::Stmt *S, const DirectiveIndex &Index);

/// Whether S is a `serial` construct, in which orphaned loops assert nothing.
bool isSerial(const clang::Stmt *S, const DirectiveIndex &Index);

/// Reports loops and calls of a level that is taken already, and calls of a
/// `nohost` routine from the host. Orphaned loops that no region can reach lose
/// their directives, with a warning. Call it once Index is complete.
void checkLevels(llvm::ArrayRef<const clang::Decl *> Bodies,
                 const Options &Opts, DirectiveIndex &Index, Diagnoser &Diags);

} // namespace acccc

#endif
