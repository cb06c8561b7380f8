#ifndef ACCCC_PASSES_VECTORMATHS_H
#define ACCCC_PASSES_VECTORMATHS_H

namespace llvm {
class PassBuilder;
} // namespace llvm

namespace acccc {

/// Generated loops call `acccc_vector_sin` where the user's call `sin`. These
/// passes let the vectoriser turn such a call into one of glibc's libmvec, and
/// turn what it leaves back into `sin`. With -fveclib instead, results would
/// change outside regions too.
void addVectorMathsPasses(llvm::PassBuilder &Builder);

} // namespace acccc

#endif
