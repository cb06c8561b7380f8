#ifndef ACCCC_PASSES_HOSTACCESSES_H
#define ACCCC_PASSES_HOSTACCESSES_H

namespace llvm {
class PassBuilder;
} // namespace llvm

namespace acccc {

/// Makes the user's own functions tell the runtime of their loads and stores,
/// so that it finds the reads of a stale copy; see <acccc/compare.h>. The pass
/// runs before any other, since those add loads that the program does not make.
void addHostAccessesPass(llvm::PassBuilder &Builder);

} // namespace acccc

#endif
