#include "Frontend/Compile/Actions.h"

#include "Frontend/Compile/CacheKey.h"
#include "Frontend/Compile/Module.h"
#include "Frontend/Compile/OwnFault.h"
#include "Frontend/Compile/SecondCompile.h"
#include "Frontend/Compile/Tools.h"
#include "Frontend/Edit/Text.h"
#include "Frontend/Translator.h"
#include "Frontend/Tuning/Reader.h"

#include "clang/Frontend/CompilerInstance.h"
#include "clang/Frontend/FrontendAction.h"
#include "clang/Frontend/MultiplexConsumer.h"
#include "clang/Lex/Preprocessor.h"
#include "llvm/Support/Path.h"

using namespace clang;

namespace acccc {
namespace {

constexpr llvm::StringLiteral EmittedMark = ".acccc";

/// `dir/heat.c` becomes `Directory/heat.acccc.Extension`, which is never the
/// source.
std::string emittedPath(StringRef Directory, const FrontendInputFile &Input,
                        StringRef Extension) {
  const StringRef Stem = Input.getFile() == "-"
                             ? StringRef("stdin")
                             : llvm::sys::path::stem(Input.getFile());
  SmallString<128> Path = Directory;
  llvm::sys::path::append(Path, Stem + EmittedMark + "." + Extension);
  return Path.str().str();
}

void report(DiagnosticsEngine &Diags, llvm::Error Failure) {
  if (Failure)
    Diags.Report(Diags.getCustomDiagID(DiagnosticsEngine::Error, "%0"))
        << toString(std::move(Failure));
}

/// Feeds Clang's own consumer for as long as the tree is fit to compile.
class Gate : public MultiplexConsumer {
public:
  /// Finish runs at the end of the parse, and says whether the tree is fit.
  Gate(std::unique_ptr<ASTConsumer> Requested, const Translator &Pipeline,
       std::function<bool()> Finish)
      : MultiplexConsumer(std::move(Requested)), Pipeline(Pipeline),
        Finish(std::move(Finish)) {}

  bool HandleTopLevelDecl(DeclGroupRef Group) override {
    return Pipeline.sawDirective() || Pipeline.sawNotation() ||
           MultiplexConsumer::HandleTopLevelDecl(Group);
  }

  void HandleTranslationUnit(ASTContext &Context) override {
    if (Finish())
      MultiplexConsumer::HandleTranslationUnit(Context);
  }

private:
  const Translator &Pipeline;
  std::function<bool()> Finish;
};

class TranslateAction : public WrapperFrontendAction {
public:
  TranslateAction(std::unique_ptr<FrontendAction> Requested,
                  const Options &Opts, const DeviceOptions &Device,
                  std::vector<EditedFile> Lowered = {},
                  HeldFeedback Earlier = {})
      : WrapperFrontendAction(std::move(Requested)), Opts(Opts), Device(Device),
        Lowered(std::move(Lowered)), Feedback(std::move(Earlier)) {}

  bool BeginInvocation(CompilerInstance &CI) override {
    // This parse may be the compile that an earlier one's remarks wait for.
    Feedback.watch(CI.getInvocation(), Opts);
    return WrapperFrontendAction::BeginInvocation(CI);
  }

  std::unique_ptr<ASTConsumer> CreateASTConsumer(CompilerInstance &CI,
                                                 StringRef File) override {
    auto Requested = WrapperFrontendAction::CreateASTConsumer(CI, File);
    if (!Requested)
      return nullptr;
    Editor.emplace(CI.getPreprocessor());
    Pipeline.emplace(CI, Opts, *Editor);
    Editor->startWatching();
    return std::make_unique<Gate>(std::move(Requested), *Pipeline,
                                  [this, &CI] { return finishParse(CI); });
  }

  void EndSourceFile() override {
    CompilerInstance &CI = getCompilerInstance();
    const FrontendInputFile Input = getCurrentInput();
    if (Unedited || WithLoops)
      CI.clearOutputFiles(/*EraseFiles=*/true);
    WrapperFrontendAction::EndSourceFile();
    if (WithLoops)
      return translateLoops(CI, Input, *std::exchange(WithLoops, std::nullopt));
    if (Unedited && !CI.getDiagnostics().hasErrorOccurred())
      compileAgain(
          CI, Input, Edited, *Unedited, whatMustCompile(),
          [&](CompilerInvocation &Second) { Feedback.watch(Second, Opts); });
    Feedback.Controls.diagnose(CI);
    Feedback.release(Opts);
    Edited.reset();
    Unedited.reset();
  }

private:
  void translateLoops(CompilerInstance &CI, const FrontendInputFile &Input,
                      const EditedSource &Source) {
    Options Plain = Opts;
    Plain.ArrayNotation = false;
    translateAgain(
        CI, Input, Source, [&](std::unique_ptr<FrontendAction> Requested) {
          return std::make_unique<TranslateAction>(std::move(Requested), Plain,
                                                   Device, Source.Files,
                                                   std::exchange(Feedback, {}));
        });
  }

  /// Other files may keep data on a device, or create tasks that this one waits
  /// for. It cannot then run as written.
  StringRef whatMustCompile() const {
    if (!Opts.LinkedModels.empty())
      return "at link time";
    if (Opts.offloads())
      return "for a device";
    return Editor->usesTasks() ? "with its tasks" : "";
  }

  bool finishParse(CompilerInstance &CI) {
    DiagnosticsEngine &Diags = CI.getDiagnostics();
    GeneratedText Generated = Pipeline->translate();
    Feedback.merge(std::exchange(Feedback, std::move(Generated.Feedback)));
    if (Diags.hasErrorOccurred())
      return true;
    if (Pipeline->sawNotation()) {
      WithLoops = Editor->renderEditsAlone();
      return false;
    }
    // Under -save-temps, the optimiser is another job, which has no remarks.
    if (Opts.StoresFeedback && CI.getCodeGenOpts().DisableLLVMPasses) {
      llvm::raw_string_ostream OS(Generated.Host);
      (OS << "__asm__(\"").write_escaped(Feedback.assembly()) << "\");\n";
    }
    // A file that only calls the run-time library must tell it the targets too.
    const bool HasModule =
        Opts.offloads() &&
        (Pipeline->sawDirective() || Editor->hasEdits() ||
         !Opts.LinkedModels.empty() ||
         CI.getPreprocessor().isMacroDefined("ACCCC_ACCEL_H"));
    if (!Opts.EmitDirectory.empty())
      report(Diags, emit(Generated, HasModule));
    else if (CI.getFrontendOpts().ProgramAction != frontend::ParseSyntaxOnly)
      if (llvm::Error Failure = prepareSecondCompile(Generated, HasModule)) {
        const std::string Why = toString(std::move(Failure));
        report(Diags, llvm::createStringError(Why));
        if (blamesCode(Why))
          noteOwnFault(CI);
      }
    return !Unedited;
  }

  llvm::Error prepareSecondCompile(const GeneratedText &Generated,
                                   bool HasModule) {
    if (HasModule) {
      llvm::Expected<std::string> Module =
          buildModule(Generated.Kernels,
                      emittedPath("", getCurrentInput(), "cu"), Opts, Device);
      if (!Module)
        return Module.takeError();
      Edited = Editor->render(*Module + Generated.Host);
    } else if (Editor->hasEdits() || !Generated.Host.empty()) {
      Edited = Editor->render(Generated.Host);
    }
    if (Edited || Pipeline->sawDirective())
      Unedited = Editor->renderUnedited();
    // Of two texts for a file, the later counts.
    for (std::optional<EditedSource> *Source : {&Edited, &Unedited})
      if (*Source)
        (*Source)->Files.insert((*Source)->Files.begin(), Lowered.begin(),
                                Lowered.end());
    return llvm::Error::success();
  }

  llvm::Error emit(const GeneratedText &Generated, bool HasModule) const {
    const FrontendInputFile &Input = getCurrentInput();
    if (Opts.offloads())
      if (llvm::Error Failure = writeFile(
              emittedPath(Opts.EmitDirectory, Input, "cu"), Generated.Kernels))
        return Failure;
    const bool IsCXX = Input.getKind().getLanguage() == Language::CXX;
    return writeFile(
        emittedPath(Opts.EmitDirectory, Input, IsCXX ? "cpp" : "c"),
        "/* Generated by acccc, which also compiles it. */\n" +
            Editor->renderAsOneFile((HasModule ? moduleRequirement() : "") +
                                    Generated.Host));
  }

  const Options &Opts;
  const DeviceOptions &Device;
  /// The files in which an earlier parse put loops for array notation.
  std::vector<EditedFile> Lowered;
  /// What this parse made of such files.
  std::optional<EditedSource> WithLoops;
  std::optional<SourceEditor> Editor;
  std::optional<Translator> Pipeline;
  std::optional<EditedSource> Edited;
  std::optional<EditedSource> Unedited;
  HeldFeedback Feedback;
};

class EmittedAction : public WrapperFrontendAction {
public:
  EmittedAction(std::unique_ptr<FrontendAction> Requested, const Options &Opts,
                const DeviceOptions &Device)
      : WrapperFrontendAction(std::move(Requested)), Opts(Opts),
        Device(Device) {}

  bool BeginInvocation(CompilerInstance &CI) override {
    admitGeneratedCode(CI.getInvocation());
    // The user's own text had its warnings when the file was emitted.
    CI.getDiagnostics().setIgnoreAllWarnings(true);
    return WrapperFrontendAction::BeginInvocation(CI);
  }

  bool BeginSourceFileAction(CompilerInstance &CI) override {
    if (Opts.offloads())
      report(CI.getDiagnostics(), defineModule(CI.getPreprocessor()));
    return !CI.getDiagnostics().hasErrorOccurred() &&
           WrapperFrontendAction::BeginSourceFileAction(CI);
  }

private:
  llvm::Error defineModule(Preprocessor &PP) const {
    SmallString<128> Path = getCurrentFile();
    llvm::sys::path::replace_extension(Path, "cu");
    llvm::Expected<std::string> Kernels = readFile(Path);
    if (!Kernels)
      return Kernels.takeError();
    llvm::Expected<std::string> Module =
        buildModule(*Kernels, llvm::sys::path::filename(Path), Opts, Device);
    if (!Module)
      return Module.takeError();
    PP.setPredefines(PP.getPredefines() + *Module);
    return llvm::Error::success();
  }

  const Options &Opts;
  const DeviceOptions &Device;
};

/// Reads a directive ahead of its handler, and gives it back expanded.
class DirectiveExpander : public PPCallbacks {
public:
  explicit DirectiveExpander(Preprocessor &PP) : PP(PP) {}

  void PragmaDirective(SourceLocation, PragmaIntroducerKind Kind) override {
    if (Kind == PIK___pragma)
      return;
    const std::string Name = wordAt(PP, startOfPragmaWords(PP));
    const bool IsTuning = llvm::is_contained(tuningPragmaNames(), Name);
    if (!IsTuning && Name != "acc" && Name != "oss")
      return;
    std::vector<Token> &Words = Directives.emplace_back();
    PP.LexUnexpandedToken(Words.emplace_back());
    if (IsTuning)
      lexTuningPragma(PP, Words);
    while (Words.back().isNot(tok::eod))
      PP.Lex(Words.emplace_back());
    PP.EnterTokenStream(Words, /*DisableMacroExpansion=*/true,
                        /*IsReinject=*/true);
  }

private:
  Preprocessor &PP;
  std::vector<std::vector<Token>> Directives;
};

class PreprocessAction : public WrapperFrontendAction {
public:
  PreprocessAction(std::unique_ptr<FrontendAction> Requested,
                   const Options &Opts)
      : WrapperFrontendAction(std::move(Requested)), Opts(Opts) {}

  void ExecuteAction() override {
    Preprocessor &PP = getCompilerInstance().getPreprocessor();
    PP.addPPCallbacks(std::make_unique<DirectiveExpander>(PP));
    nameMachineInOutput(PP, Opts);
    WrapperFrontendAction::ExecuteAction();
  }

private:
  const Options &Opts;
};

} // namespace

std::unique_ptr<FrontendAction>
withTranslation(std::unique_ptr<FrontendAction> Requested, const Options &Opts,
                const DeviceOptions &Device) {
  return std::make_unique<TranslateAction>(std::move(Requested), Opts, Device);
}

bool isEmitted(const FrontendInputFile &Input) {
  return llvm::sys::path::stem(Input.getFile()).ends_with(EmittedMark);
}

std::unique_ptr<FrontendAction>
withEmittedKernels(std::unique_ptr<FrontendAction> Requested,
                   const Options &Opts, const DeviceOptions &Device) {
  return std::make_unique<EmittedAction>(std::move(Requested), Opts, Device);
}

std::unique_ptr<FrontendAction>
withExpandedDirectives(std::unique_ptr<FrontendAction> Requested,
                       const Options &Opts) {
  return std::make_unique<PreprocessAction>(std::move(Requested), Opts);
}

} // namespace acccc
