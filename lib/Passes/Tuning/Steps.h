#ifndef ACCCC_PASSES_TUNING_STEPS_H
#define ACCCC_PASSES_TUNING_STEPS_H

#include "Passes/Tuning/Requests.h"

#include "llvm/Analysis/ScalarEvolution.h"
#include "llvm/IR/DataLayout.h"
#include "llvm/IR/Dominators.h"

namespace acccc {

/// A function, as the steps below see it.
struct TunedFunction {
  llvm::Function &F;
  llvm::LoopInfo &Loops;
  llvm::DominatorTree &Dominators;
  llvm::ScalarEvolution &Evolution;
  Requests &Asked;
  unsigned VectorBytes;

  std::int64_t bytesOf(const llvm::Instruction &Access) const {
    return std::int64_t(F.getDataLayout()
                            .getTypeStoreSize(typeMovedBy(Access))
                            .getKnownMinValue());
  }
};

// Before the vectoriser, on an innermost loop in simplified and LCSSA form.

/// Follows `ivdep`, `simd` or `vector always`, or notes the obstacle in R.
void allowVectors(llvm::Loop &L, Request &R, TunedFunction &In);
/// Runs L only if its contiguous accesses start aligned, and gives the copy
/// that runs otherwise; null if there are no such accesses.
llvm::Loop *versionForAlignment(llvm::Loop &L, Request &R, TunedFunction &In);
/// Starts L at the iteration where its first streaming store is aligned.
void peelForStreams(llvm::Loop &L, TunedFunction &In);

// After it.

void insertPrefetches(llvm::Loop &L, const PrefetchOptions &Flags,
                      TunedFunction &In);
/// Leaves In's analyses out of date.
void streamStores(TunedFunction &In);

} // namespace acccc

#endif
