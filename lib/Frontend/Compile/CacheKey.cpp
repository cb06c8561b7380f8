#include "Frontend/Compile/CacheKey.h"

#include "Frontend/Compile/Tools.h"
#include "Frontend/Edit/Text.h"
#include "Frontend/Options.h"
#include "Frontend/TargetMachine.h"
#include "Frontend/Tuning/Reader.h"

#include "clang/Basic/TargetInfo.h"
#include "clang/Lex/Preprocessor.h"

using namespace clang;

namespace acccc {
namespace {

/// Bad figures are an error of the compile, which a cache must not hide.
std::string describeMachine(const TargetInfo &Target, const Options &Opts) {
  llvm::Expected<Machine> M = machineOf(Target);
  return "<acccc " + Target.getTargetOpts().CPU + " " +
         (M ? spell(*M) : toString(M.takeError())) +
         (Opts.Cuda ? " nvidia>" : ">");
}

class MachineNamer : public PPCallbacks {
public:
  MachineNamer(Preprocessor &PP, const Options &Opts) : PP(PP), Opts(Opts) {}

  void FileChanged(SourceLocation Where, FileChangeReason Reason,
                   SrcMgr::CharacteristicKind, FileID Left) override {
    HasStarted |= Reason == ExitFile && Left == PP.getPredefinesFileID();
    if (HasStarted && (Opts.AutoRegions || Opts.ArrayNotation))
      nameOnce(Where);
  }

  void PragmaDirective(SourceLocation Where,
                       PragmaIntroducerKind Kind) override {
    if (IsDone || Kind == PIK___pragma)
      return;
    const std::string Name = wordAt(PP, startOfPragmaWords(PP));
    if (Name == "acc" || Name == "oss" || (Name == "omp" && Opts.OmpSs) ||
        llvm::is_contained(tuningPragmaNames(), Name))
      nameOnce(Where);
  }

private:
  void nameOnce(SourceLocation Where) {
    if (std::exchange(IsDone, true))
      return;
    SourceManager &Sources = PP.getSourceManager();
    // The printer of -E is among the callbacks, and writes the markers.
    PPCallbacks &All = *PP.getPPCallbacks();
    for (const std::string &Name :
         {installationRoot() + "/include/acccc/uncached.h",
          describeMachine(PP.getTargetInfo(), Opts)}) {
      const FileID Empty =
          Sources.createFileID(llvm::MemoryBuffer::getMemBuffer("", Name));
      All.FileChanged(Sources.getLocForStartOfFile(Empty), RenameFile,
                      SrcMgr::C_User);
    }
    All.FileChanged(Sources.getExpansionLoc(Where), RenameFile,
                    Sources.getFileCharacteristic(Where));
  }

  Preprocessor &PP;
  const Options &Opts;
  bool HasStarted = false;
  bool IsDone = false;
};

} // namespace

void nameMachineInOutput(Preprocessor &PP, const Options &Opts) {
  PP.addPPCallbacks(std::make_unique<MachineNamer>(PP, Opts));
}

} // namespace acccc
