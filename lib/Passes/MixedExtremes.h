#ifndef ACCCC_PASSES_MIXEDEXTREMES_H
#define ACCCC_PASSES_MIXEDEXTREMES_H

namespace llvm {
class PassBuilder;
} // namespace llvm

namespace acccc {

/// LLVM 22's vectoriser tests the operands of `fmin` and `fmax` reductions for
/// NaN two at a time, even if their types differ. The IR is then invalid, and
/// the back end crashes or compares the wrong bits. This pass keeps the
/// vectoriser away from the loops that have such reductions of several types.
void addMixedExtremesPass(llvm::PassBuilder &Builder);

} // namespace acccc

#endif
