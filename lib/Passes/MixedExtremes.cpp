#include "Passes/MixedExtremes.h"

#include "llvm/Analysis/LoopInfo.h"
#include "llvm/IR/IntrinsicInst.h"
#include "llvm/Passes/PassBuilder.h"
#include "llvm/Transforms/Utils/LoopUtils.h"

using namespace llvm;

namespace acccc {
namespace {

bool isExtremeOfPossibleNaN(const Value &V) {
  const auto *Call = dyn_cast<IntrinsicInst>(&V);
  return Call &&
         is_contained({Intrinsic::minnum, Intrinsic::maxnum},
                      Call->getIntrinsicID()) &&
         !(Call->hasNoNaNs() && Call->hasNoSignedZeros());
}

bool hasMixedExtremes(const Loop &L) {
  const auto IsUpdate = [&](const User *Each) {
    return isExtremeOfPossibleNaN(*Each) && L.contains(cast<Instruction>(Each));
  };
  SmallPtrSet<const Type *, 2> Types;
  for (const PHINode &Carried : L.getHeader()->phis())
    if (any_of(Carried.users(), IsUpdate))
      Types.insert(Carried.getType());
  return Types.size() > 1;
}

struct KeepMixedExtremesScalar : PassInfoMixin<KeepMixedExtremesScalar> {
  static PreservedAnalyses run(Function &F, FunctionAnalysisManager &Analyses) {
    // Unlike `vectorize(disable)`, this mark also stops interleaving, and
    // overrides a hint to vectorise without a warning.
    for (Loop *L : Analyses.getResult<LoopAnalysis>(F).getLoopsInPreorder())
      if (hasMixedExtremes(*L))
        addStringMetadataToLoop(L, "llvm.loop.isvectorized", 1);
    return PreservedAnalyses::all();
  }
};

} // namespace

void addMixedExtremesPass(PassBuilder &Builder) {
  // This point is after inlining, and is also reached ahead of ThinLTO.
  Builder.registerOptimizerEarlyEPCallback(
      [](ModulePassManager &Passes, OptimizationLevel, ThinOrFullLTOPhase) {
        Passes.addPass(
            createModuleToFunctionPassAdaptor(KeepMixedExtremesScalar()));
      });
}

} // namespace acccc
