#ifndef ACCCC_PASSES_DEBUGTYPES_H
#define ACCCC_PASSES_DEBUGTYPES_H

namespace llvm {
class PassBuilder;
} // namespace llvm

namespace acccc {

/// Generated routines stand ahead of the user's types, and so reach all memory
/// through pointers to scalars. This pass gives those pointers the types of the
/// user's variables in the debug information, so that a debugger can print
/// `grid[i][j]` and `p->x`. It changes no code.
void addDebugTypesPass(llvm::PassBuilder &Builder);

} // namespace acccc

#endif
