#include "Frontend/Compile/HeldFeedback.h"

#include "Feedback/Json.h"
#include "Feedback/Section.h"
#include "Feedback/Sources.h"
#include "Passes/Tuning/Requests.h"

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

/// Runs last, when all is known of the loops. Assembly text outlives LTO.
struct StoreFeedback : PassInfoMixin<StoreFeedback> {
  explicit StoreFeedback(HeldFeedback &Held) : Held(&Held) {}

  PreservedAnalyses run(Module &M, ModuleAnalysisManager &) const {
    M.appendModuleInlineAsm(Held->assembly());
    return PreservedAnalyses::all();
  }
  static bool isRequired() { return true; }

  void operator()(PassBuilder &Builder) const {
    Builder.registerOptimizerLastEPCallback(
        [Pass = *this](ModulePassManager &Passes, OptimizationLevel,
                       ThinOrFullLTOPhase) {
          Passes.addPass(StoreFeedback(Pass));
        });
  }

  HeldFeedback *Held;
};

bool claimsVectors(const Remark &R) {
  return R.Kind == RemarkKind::Vectorized ||
         R.Kind == RemarkKind::VectorizedReductions;
}

} // namespace

void HeldFeedback::merge(HeldFeedback Earlier) {
  MainFile = std::move(Earlier.MainFile);
  Prefixes = std::move(Earlier.Prefixes);
  Warnings.insert(Warnings.begin(), Earlier.Warnings.begin(),
                  Earlier.Warnings.end());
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
                         const Options &Opts) {
  clang::CodeGenOptions &CodeGen = Invocation.getCodeGenOpts();
  if (const auto &Inputs = Invocation.getFrontendOpts().Inputs;
      Opts.LinkedModels.empty() && !Inputs.empty()) {
    SmallString<128> Name = Inputs.front().getFile();
    Invocation.getLangOpts().remapPathPrefix(Name);
    MainFile = Name.str();
  }
  Prefixes.assign(CodeGen.DebugPrefixMap.begin(), CodeGen.DebugPrefixMap.end());
  Controls.watch(Invocation);
  if (Opts.wants(RemarkGroup::Vector))
    watchHints(CodeGen);
  // A later compile inherits the callbacks of an earlier one.
  erase_if(CodeGen.PassBuilderCallbacks, [](const auto &Each) {
    return Each.template target<StoreFeedback>();
  });
  if (Opts.StoresFeedback)
    CodeGen.PassBuilderCallbacks.emplace_back(StoreFeedback(*this));
}

void HeldFeedback::watchHints(clang::CodeGenOptions &CodeGen) {
  if (none_of(Entries, [](const Entry &Each) {
        return any_of(Each.Function.All, [](const Remark &R) {
          return claimsVectors(R) || R.Kind == RemarkKind::ArrayVectors;
        });
      }))
    return;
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

void HeldFeedback::settle() {
  if (std::exchange(IsSettled, true))
    return;
  for (Entry &Each : Entries) {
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
  }
}

UnitRecord HeldFeedback::record(GroupFilter IsShown) {
  settle();
  UnitRecord Unit{
      .Compiler = ACCCC_VERSION, .File = MainFile, .Regions = Regions};
  std::map<std::uint32_t, std::string> FunctionAt;
  for (const auto &[Function, Includes, Fragments] : Entries) {
    for (const Remark &R : arrangeRemarks(Function.All, IsShown, Includes))
      Unit.All.push_back(recordOf(R, Function.Name));
    for (const Remark &R : Function.All)
      FunctionAt.try_emplace(R.Where.Handle, Function.Name);
  }
  for (const Remark &R : Warnings)
    Unit.All.push_back(recordOf(R, FunctionAt[R.Where.Handle]));
  // The names in a link's remarks may be relative to other folders.
  if (!MainFile.empty())
    Unit.Sources = sourcesOf(Unit, Prefixes);
  return Unit;
}

std::string HeldFeedback::assembly() {
  UnitRecord Unit = record([](RemarkGroup) { return true; });
  Unit.Code = Code;
  return Unit.All.empty() ? "" : assemblyToStore(Unit);
}

void HeldFeedback::release(const Options &Opts) {
  const auto IsShown = [&](RemarkGroup Group) { return Opts.prints(Group); };
  settle();
  if (Opts.PrintsJson)
    errs() << toJson(record(IsShown)) + "\n";
  else
    for (const Entry &Each : Entries)
      errs() << renderMinfo(Each.Function, IsShown, Each.Includes);
  *this = {};
}

} // namespace acccc
