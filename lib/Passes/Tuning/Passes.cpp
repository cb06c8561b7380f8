#include "Passes/Tuning/Passes.h"

#include "Passes/Tuning/Steps.h"

#include "llvm/Analysis/TargetTransformInfo.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/Module.h"
#include "llvm/Passes/PassBuilder.h"
#include "llvm/Transforms/Scalar/LoopUnrollAndJamPass.h"
#include "llvm/Transforms/Utils/LoopSimplify.h"
#include "llvm/Transforms/Utils/LoopUtils.h"

using namespace llvm;

namespace acccc {
namespace {

using SharedRequests = std::shared_ptr<Requests>;

TunedFunction viewOf(Function &F, FunctionAnalysisManager &Analyses,
                     Requests &Asked) {
  constexpr unsigned LeastVectorBytes = 16;
  const TypeSize Bits =
      Analyses.getResult<TargetIRAnalysis>(F).getRegisterBitWidth(
          TargetTransformInfo::RGK_FixedWidthVector);
  return {F,
          Analyses.getResult<LoopAnalysis>(F),
          Analyses.getResult<DominatorTreeAnalysis>(F),
          Analyses.getResult<ScalarEvolutionAnalysis>(F),
          Asked,
          std::max<unsigned>(Bits.getFixedValue() / 8, LeastVectorBytes)};
}

/// This mark keeps a loop from becoming a memset or a memcpy, but also from the
/// vectoriser. So it is there only until the vectoriser's turn.
void markStreams(Module &M, Requests &Asked, bool IsMarked) {
  MDNode *Mark = MDNode::get(M.getContext(),
                             ConstantAsMetadata::get(ConstantInt::get(
                                 llvm::Type::getInt32Ty(M.getContext()), 1)));
  for (Function &F : M)
    for (Instruction &I : instructions(F))
      if (Asked.streamOf(I))
        I.setMetadata(LLVMContext::MD_nontemporal,
                      IsMarked && !F.hasOptNone() ? Mark : nullptr);
}

struct ReadMarkers : PassInfoMixin<ReadMarkers> {
  SharedRequests Asked;

  PreservedAnalyses run(Module &M, ModuleAnalysisManager &) const {
    Asked->readMarkers(M);
    if (Asked->empty())
      return PreservedAnalyses::all();
    markStreams(M, *Asked, /*IsMarked=*/true);
    return PreservedAnalyses::none();
  }
  /// It also runs under -O0.
  static bool isRequired() { return true; }
};

struct EndSimplification : PassInfoMixin<EndSimplification> {
  SharedRequests Asked;
  /// The vectoriser runs in the linker, which has none of these passes.
  bool IsThinLTO;

  PreservedAnalyses run(Module &M, ModuleAnalysisManager &) const {
    if (!Asked->empty())
      markStreams(M, *Asked, /*IsMarked=*/false);
    if (IsThinLTO)
      for (const Request &R : Asked->all())
        Asked->report(R, ControlOutcome::Declined,
                      "under -flto=thin the linker makes the vectors");
    return PreservedAnalyses::all();
  }
};

bool makeSimple(Loop &L, TunedFunction &In) {
  simplifyLoop(&L, &In.Dominators, &In.Loops, &In.Evolution, nullptr, nullptr,
               /*PreserveLCSSA=*/false);
  formLCSSARecursively(L, In.Dominators, &In.Loops, &In.Evolution);
  return L.isLoopSimplifyForm() && L.isSafeToClone();
}

/// LLVM's own pass is in no pipeline for these processors.
struct JamAsAsked : PassInfoMixin<JamAsAsked> {
  static PreservedAnalyses run(Function &F, FunctionAnalysisManager &Analyses) {
    MDNode *Done = MDNode::get(
        F.getContext(),
        MDString::get(F.getContext(), "llvm.loop.unroll_and_jam.disable"));
    bool IsAsked = false;
    for (Loop *L : Analyses.getResult<LoopAnalysis>(F).getLoopsInPreorder())
      if (hasUnrollAndJamTransformation(L) == TM_ForcedByUser) {
        // Or the request would stay on the jammed loop, as if it had failed.
        addProperty(*L, "llvm.loop.unroll_and_jam.followup_outer", Done);
        addProperty(*L, "llvm.loop.unroll_and_jam.followup_remainder_outer",
                    Done);
        IsAsked = true;
      }
    if (!IsAsked)
      return PreservedAnalyses::all();
    return createFunctionToLoopPassAdaptor(LoopUnrollAndJamPass())
        .run(F, Analyses);
  }
};

struct BeforeVectors : PassInfoMixin<BeforeVectors> {
  SharedRequests Asked;

  static void follow(Loop &L, Request &R, TunedFunction &In) {
    if (R.is(LoopControl::Trips))
      setLoopEstimatedTripCount(&L, std::max<unsigned>(R.Control.Count, 1), 1);
    const bool NeedsLanes = R.wantsVectors() || R.is(LoopControl::Aligned);
    if (NeedsLanes && !L.isInnermost() && !hasVectors(L)) {
      R.Obstacle = "there is a loop inside it";
      return;
    }
    // Callees have been inlined since the marker was read.
    if (R.wantsVectors() || (R.isOnAccesses() && !R.IsNamed))
      for (Instruction *I : accessesIn(L))
        addToGroup(*I, R.Group);
    if (R.wantsVectors() && !hasVectors(L) && makeSimple(L, In))
      allowVectors(L, R, In);
  }

  static void align(Loop &L, TunedFunction &In) {
    Loop *Unaligned = &L;
    for (Request *R : In.Asked.on(L))
      if (R->is(LoopControl::Aligned) && Unaligned == &L && makeSimple(L, In))
        if (Loop *Copy = versionForAlignment(L, *R, In))
          Unaligned = Copy;
    if (any_of(accessesIn(*Unaligned),
               [&](const Instruction *I) { return In.Asked.streamOf(*I); }) &&
        makeSimple(*Unaligned, In))
      peelForStreams(*Unaligned, In);
  }

  PreservedAnalyses run(Function &F, FunctionAnalysisManager &Analyses) const {
    if (Asked->empty())
      return PreservedAnalyses::all();
    TunedFunction In = viewOf(F, Analyses, *Asked);
    for (Loop *L : In.Loops.getLoopsInPreorder()) {
      for (Request *R : Asked->on(*L))
        follow(*L, *R, In);
      if (L->isInnermost())
        align(*L, In);
    }
    return PreservedAnalyses::none();
  }
};

struct AfterVectors : PassInfoMixin<AfterVectors> {
  SharedRequests Asked;
  PrefetchOptions Prefetch;

  static std::string whyDeclined(const Request &R) {
    if (!R.Obstacle.empty())
      return R.Obstacle;
    if (R.is(LoopControl::Prefetch))
      return "no such access moves by a fixed step in its loop";
    if (R.is(LoopControl::Stream))
      return "the loop has no such store of whole, contiguous vectors";
    if (R.is(LoopControl::Aligned))
      return "the loop has no access of whole, contiguous vectors";
    if (R.is(LoopControl::Jam))
      return "the back end needs one inner loop with fixed bounds, and a proof "
             "that the iterations may mix";
    return "the back end declined; -Rpass-analysis=loop-vectorize says why";
  }

  void review(const Loop &L) const {
    for (const Request *R : Asked->on(L)) {
      if (R->wantsVectors() && hasVectors(L) &&
          getBooleanLoopAttribute(&L, "llvm.loop.isvectorized"))
        Asked->report(*R, ControlOutcome::Followed, "vector code generated");
      if (!R->is(LoopControl::Jam) ||
          hasUnrollAndJamTransformation(&L) == TM_ForcedByUser)
        Asked->report(*R, ControlOutcome::Declined, whyDeclined(*R));
    }
  }

  void review(const Instruction &I, const TunedFunction &In) const {
    if (!typeMovedBy(I)->isVectorTy())
      return;
    for (const Request *R : Asked->on(I))
      if (R->wantsVectors())
        Asked->report(*R, ControlOutcome::Followed, "vector code generated");
      else if (R->is(LoopControl::Aligned))
        Asked->report(*R, ControlOutcome::Followed,
                      "accesses aligned to " + std::to_string(In.VectorBytes) +
                          " bytes, after a run-time check");
  }

  PreservedAnalyses run(Function &F, FunctionAnalysisManager &Analyses) const {
    if (Asked->empty() && Prefetch.Level == 0)
      return PreservedAnalyses::all();
    TunedFunction In = viewOf(F, Analyses, *Asked);
    for (Loop *L : In.Loops.getLoopsInPreorder()) {
      review(*L);
      insertPrefetches(*L, Prefetch, In);
    }
    for (const Instruction &I : instructions(F))
      review(I, In);
    streamStores(In);
    return PreservedAnalyses::none();
  }
};

} // namespace

void TuningPasses::operator()(PassBuilder &Builder) const {
  const auto Asked = std::make_shared<Requests>(Outcomes);
  Builder.registerPipelineStartEPCallback(
      [=](ModulePassManager &Passes, OptimizationLevel) {
        Passes.addPass(ReadMarkers{.Asked = Asked});
      });
  Builder.registerOptimizerEarlyEPCallback([=](ModulePassManager &Passes,
                                               OptimizationLevel,
                                               ThinOrFullLTOPhase Phase) {
    Passes.addPass(EndSimplification{
        .Asked = Asked,
        .IsThinLTO = Phase == ThinOrFullLTOPhase::ThinLTOPreLink});
  });
  Builder.registerVectorizerStartEPCallback(
      [=](FunctionPassManager &Passes, OptimizationLevel) {
        Passes.addPass(JamAsAsked());
        Passes.addPass(BeforeVectors{.Asked = Asked});
      });
  Builder.registerVectorizerEndEPCallback(
      [Asked, Flags = Prefetch](FunctionPassManager &Passes,
                                OptimizationLevel) {
        Passes.addPass(AfterVectors{.Asked = Asked, .Prefetch = Flags});
      });
}

} // namespace acccc
