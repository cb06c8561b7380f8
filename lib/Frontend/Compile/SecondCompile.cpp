#include "Frontend/Compile/SecondCompile.h"

#include "Emit/DebugLines.h"
#include "Frontend/Compile/OwnFault.h"
#include "Frontend/Compile/Relocator.h"
#include "Frontend/Diagnoser.h"
#include "Passes/DebugTypes.h"
#include "Passes/VectorMaths.h"

#include "clang/Basic/DiagnosticFrontend.h"
#include "clang/Frontend/CompilerInstance.h"
#include "clang/Frontend/FrontendAction.h"
#include "clang/FrontendTool/Utils.h"
#include "clang/Lex/HeaderSearchOptions.h"
#include "clang/Lex/PreprocessorOptions.h"

using namespace clang;

namespace acccc {
namespace {

/// The name that debuggers and profilers show for generated functions.
constexpr llvm::StringLiteral PreludePath = "/<acccc>/generated";
constexpr unsigned OpenMPVersion = 51;

/// Leaves out the messages and side files that the first parse has produced.
void silence(CompilerInvocation &Invocation) {
  DiagnosticOptions &Diagnostics = Invocation.getDiagnosticOpts();
  Diagnostics.IgnoreWarnings = true;
  Diagnostics.VerifyDiagnostics = false;
  Diagnostics.DiagnosticLogFile.clear();
  Diagnostics.DiagnosticSerializationFile.clear();
  // Here this governs only the closing count of errors.
  Diagnostics.ShowCarets = false;
  Invocation.getDependencyOutputOpts() = DependencyOutputOptions();
  Invocation.getHeaderSearchOpts().Verbose = false;
}

void overlay(CompilerInstance &Second, FileEntryRef File, StringRef Text) {
  Second.getSourceManager().overrideFileContents(
      File, llvm::MemoryBuffer::getMemBufferCopy(Text, File.getName()));
}

/// Holds back the first error and all that follows it.
class ErrorTrap : public DiagnosticConsumer {
public:
  explicit ErrorTrap(DiagnosticConsumer &Next) : Next(Next) {}

  void BeginSourceFile(const LangOptions &Language,
                       const Preprocessor *PP) override {
    Next.BeginSourceFile(Language, PP);
  }
  void EndSourceFile() override { Next.EndSourceFile(); }

  void HandleDiagnostic(DiagnosticsEngine::Level Level,
                        const Diagnostic &Info) override {
    DiagnosticConsumer::HandleDiagnostic(Level, Info);
    if (!FirstError.empty())
      return;
    if (Level < DiagnosticsEngine::Error)
      return Next.HandleDiagnostic(Level, Info);
    if (Info.getLocation().isValid() && Info.hasSourceManager()) {
      const SourceManager &Sources = Info.getSourceManager();
      FirstError =
          Sources.getExpansionLoc(Info.getLocation()).printToString(Sources) +
          ": ";
    }
    Info.FormatDiagnostic(FirstError);
    CannotWrite = llvm::is_contained<unsigned>(
        {diag::err_fe_unable_to_open_output, diag::err_unable_to_rename_temp},
        Info.getID());
  }

  SmallString<128> FirstError;
  /// That error is about the output, and not about the code.
  bool CannotWrite = false;

private:
  DiagnosticConsumer &Next;
};

bool compile(CompilerInstance &First, const FrontendInputFile &Input,
             const EditedSource &Source, DiagnosticConsumer &Messages,
             llvm::function_ref<void(CompilerInvocation &)> Adjust = nullptr,
             ActionWrapper Wrap = nullptr) {
  auto Invocation = std::make_shared<CompilerInvocation>(First.getInvocation());
  silence(*Invocation);
  if (Adjust)
    Adjust(*Invocation);
  if (!Source.Prelude.empty()) {
    admitGeneratedCode(*Invocation);
    auto &Includes = Invocation->getPreprocessorOpts().Includes;
    Includes.insert(Includes.begin(), PreludePath.str());
  }
  // The prelude needs the preprocessor, even if the user's file did not.
  Invocation->getFrontendOpts().Inputs = {FrontendInputFile(
      Input.getFile(), Input.getKind().getLanguage(), Input.isSystem())};

  CompilerInstance Second(Invocation, First.getPCHContainerOperations());
  Second.setVirtualFileSystem(First.getVirtualFileSystemPtr());
  Second.setFileManager(First.getFileManagerPtr());
  Second.createDiagnostics(&Messages, /*ShouldOwnClient=*/false);
  Second.createSourceManager();
  const bool HasLineTable = First.getCodeGenOpts().getDebugInfo() >
                            llvm::codegenoptions::LocTrackingOnly;
  overlay(Second, Second.getFileManager().getVirtualFileRef(PreludePath, 0, 0),
          HasLineTable ? pinLines(Source.Prelude) : Source.Prelude);
  for (const EditedFile &File : Source.Files)
    overlay(Second, File.Entry, File.Text);

  // This loads the user's pass plugins, but would also choose our own action.
  Second.LoadRequestedPlugins();
  Second.getFrontendOpts().ProgramAction =
      First.getFrontendOpts().ProgramAction;
  std::unique_ptr<FrontendAction> Action = CreateFrontendAction(Second);
  if (Action && Wrap) {
    DiagnosticsEngine &Diags = Second.getDiagnostics();
    Diags.setIgnoreAllWarnings(First.getDiagnostics().getIgnoreAllWarnings());
    // This reaches only the warnings in Clang's own tables.
    Diags.setSeverityForAll(diag::Flavor::WarningOrError,
                            diag::Severity::Ignored);
    Action = Wrap(std::move(Action));
  }
  return Action && Second.ExecuteAction(*Action);
}

} // namespace

void admitGeneratedCode(CompilerInvocation &Invocation) {
  LangOptions &Language = Invocation.getLangOpts();
  if (!Language.OpenMP || Language.OpenMPSimd) {
    Language.OpenMP = OpenMPVersion;
    Language.OpenMPSimd = false;
    Language.OpenMPUseTLS = true;
  }
  // A scalar that only the region sets is passed in before it has a value.
  CodeGenOptions &CodeGen = Invocation.getCodeGenOpts();
  CodeGen.EnableNoundefAttrs = false;
  CodeGen.PassBuilderCallbacks.emplace_back(addVectorMathsPasses);
  CodeGen.PassBuilderCallbacks.emplace_back(addDebugTypesPass);
}

void translateAgain(CompilerInstance &First, const FrontendInputFile &Input,
                    const EditedSource &Source, ActionWrapper Wrap) {
  Relocator Messages(First.getDiagnostics());
  compile(First, Input, Source, Messages, nullptr, Wrap);
}

void compileAgain(CompilerInstance &First, const FrontendInputFile &Input,
                  const std::optional<EditedSource> &Edited,
                  const EditedSource &Unedited, StringRef Purpose,
                  llvm::function_ref<void(CompilerInvocation &)> Adjust) {
  ErrorTrap Trap(First.getDiagnosticClient());
  if (Edited && compile(First, Input, *Edited, Trap, Adjust))
    return;
  DiagnosticsEngine &Diags = First.getDiagnostics();
  if (Trap.CannotWrite) {
    Diags.Report(Diags.getCustomDiagID(DiagnosticsEngine::Error, "%0"))
        << Trap.FirstError;
    return;
  }
  if (Edited && !Purpose.empty()) {
    IgnoringDiagConsumer Nobody;
    ErrorTrap AsWritten(Nobody);
    const bool IsOwnFault = compile(
        First, Input, Unedited, AsWritten, [](CompilerInvocation &Trial) {
          Trial.getFrontendOpts().OutputFile = "/dev/null";
        });
    Diags.Report(Diags.getCustomDiagID(DiagnosticsEngine::Error,
                                       "cannot compile '%0' %1: %2"))
        << Input.getFile() << Purpose << Trap.FirstError;
    if (IsOwnFault)
      noteOwnFault(First);
    return;
  }
  // An error that is the user's own comes up again here.
  if (!compile(First, Input, Unedited, First.getDiagnosticClient()) || !Edited)
    return;
  Diagnoser(Diags).warn(
      {.Kind = RemarkKind::GeneratedCodeFailed,
       .Arguments = {Input.getFile().str(), Trap.FirstError.str().str()}});
  noteOwnFault(First);
}

} // namespace acccc
