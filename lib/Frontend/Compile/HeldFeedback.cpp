#include "Frontend/Compile/HeldFeedback.h"

#include "Frontend/Tuning/Passes/Requests.h"

#include "clang/Frontend/CompilerInvocation.h"
#include "llvm/Analysis/LoopInfo.h"
#include "llvm/IR/DebugInfoMetadata.h"
#include "llvm/Passes/PassBuilder.h"
#include "llvm/Support/Path.h"
#include "llvm/Transforms/Utils/LoopUtils.h"

using namespace llvm;

namespace acccc {
namespace {

/// Stands for a routine's name, for a loop of the user's own functions.
std::string keyOfFile(StringRef Path) {
  return "/" + sys::path::filename(Path).str();
}

/// A loop that is gone by now was dead, became a call of memset or memcpy, or
/// was unrolled in full and left to the straight-line vectoriser.
struct NoteOutcomes : PassInfoMixin<NoteOutcomes> {
  explicit NoteOutcomes(HeldFeedback::Outcomes &Seen) : Seen(&Seen) {}

  PreservedAnalyses run(Function &F, FunctionAnalysisManager &Analyses) const {
    const DISubprogram *Routine = F.getSubprogram();
    if (!Routine)
      return PreservedAnalyses::all();
    for (const Loop *L :
         Analyses.getResult<LoopAnalysis>(F).getLoopsInPreorder()) {
      const DebugLoc Start = L->getStartLoc();
      if (!Start)
        continue;
      const StringRef Name = Routine->getName();
      const std::pair Key(Name.starts_with("acccc_")
                              ? Name.str()
                              : keyOfFile(Start->getFilename()),
                          Start.getLine());
      if (getBooleanLoopAttribute(L, "llvm.loop.isvectorized") &&
          hasVectors(*L))
        (*Seen)[Key] = true;
      else if (getBooleanLoopAttribute(L, "llvm.loop.vectorize.enable"))
        Seen->try_emplace(Key, false);
    }
    return PreservedAnalyses::all();
  }
  /// It also runs under -O0.
  static bool isRequired() { return true; }

  HeldFeedback::Outcomes *Seen;
};

bool claimsVectors(const Remark &R) {
  return R.Kind == RemarkKind::Vectorized ||
         R.Kind == RemarkKind::VectorizedReductions;
}

} // namespace

void HeldFeedback::merge(HeldFeedback Earlier) {
  for (Entry &Old : Earlier.Entries) {
    const auto Same = find_if(Entries, [&](const Entry &Each) {
      return Each.Function.Name == Old.Function.Name;
    });
    if (Same == Entries.end()) {
      Entries.push_back(std::move(Old));
      continue;
    }
    Remarks &All = Same->Function.All;
    All.insert(All.begin(), Old.Function.All.begin(), Old.Function.All.end());
    Same->Includes.merge(Old.Includes);
  }
}

void HeldFeedback::watch(clang::CompilerInvocation &Invocation,
                         const std::set<RemarkGroup> &Groups) {
  Controls.watch(Invocation);
  if (!Groups.contains(RemarkGroup::Vector) ||
      none_of(Entries, [](const Entry &Each) {
        return any_of(Each.Function.All, [](const Remark &R) {
          return claimsVectors(R) || R.Kind == RemarkKind::ArrayVectors;
        });
      }))
    return;
  clang::CodeGenOptions &CodeGen = Invocation.getCodeGenOpts();
  // As for -Rpass: this gives loops their lines, and the object no debug
  // sections.
  if (CodeGen.getDebugInfo() == codegenoptions::NoDebugInfo)
    CodeGen.setDebugInfo(codegenoptions::LocTrackingOnly);
  CodeGen.PassBuilderCallbacks.emplace_back([this](PassBuilder &Builder) {
    Builder.registerOptimizerLastEPCallback([this](ModulePassManager &Passes,
                                                   OptimizationLevel,
                                                   ThinOrFullLTOPhase Phase) {
      // With LTO, the linker has the last word.
      if (Phase == ThinOrFullLTOPhase::None)
        Passes.addPass(createModuleToFunctionPassAdaptor(NoteOutcomes(Seen)));
    });
  });
}

bool HeldFeedback::stayedScalar(const Entry &Function, unsigned Line) const {
  bool WasDeclined = false;
  for (const std::string &Fragment : Function.Fragments)
    for (auto At = Seen.lower_bound({Fragment + "_", 0});
         At != Seen.end() && At->first.first.starts_with(Fragment + "_"); ++At)
      if (At->first.second == Line) {
        if (At->second)
          return false;
        WasDeclined = true;
      }
  return WasDeclined;
}

void HeldFeedback::release(const std::set<RemarkGroup> &Groups) {
  for (Entry &Each : std::exchange(Entries, {})) {
    Controls.complete(Each.Function.All);
    erase_if(Each.Function.All, [&](const Remark &R) {
      return R.Kind == RemarkKind::VectorMaths &&
             stayedScalar(Each, R.Where.Line);
    });
    for (Remark &R : Each.Function.All)
      if (claimsVectors(R) && stayedScalar(Each, R.Where.Line))
        R.Kind = RemarkKind::VectorsWithdrawn;
    for (const Remark &R : Remarks(Each.Function.All))
      if (const auto Found = Seen.find({keyOfFile(R.Where.File), R.Where.Line});
          R.Kind == RemarkKind::ArrayVectors && Found != Seen.end())
        Each.Function.All.push_back({.Kind = Found->second
                                                 ? RemarkKind::Vectorized
                                                 : RemarkKind::VectorsWithdrawn,
                                     .Where = R.Where});
    errs() << renderMinfo(Each.Function, Groups, Each.Includes);
  }
}

} // namespace acccc
