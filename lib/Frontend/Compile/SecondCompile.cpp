#include "Frontend/Compile/SecondCompile.h"

#include "Frontend/Compile/VectorMaths.h"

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

  PreprocessorOptions &Preprocessing = Invocation.getPreprocessorOpts();
  Preprocessing.Includes.insert(Preprocessing.Includes.begin(),
                                PreludePath.str());
}

void overlay(CompilerInstance &Second, FileEntryRef File, StringRef Text) {
  Second.getSourceManager().overrideFileContents(
      File, llvm::MemoryBuffer::getMemBufferCopy(Text, File.getName()));
}

} // namespace

void compileEdited(CompilerInstance &First, const FrontendInputFile &Input,
                   const EditedSource &Source) {
  auto Invocation = std::make_shared<CompilerInvocation>(First.getInvocation());
  silence(*Invocation);
  admitGeneratedCode(*Invocation);
  // The prelude needs the preprocessor, even if the user's file did not.
  Invocation->getFrontendOpts().Inputs = {FrontendInputFile(
      Input.getFile(), Input.getKind().getLanguage(), Input.isSystem())};

  CompilerInstance Second(Invocation, First.getPCHContainerOperations());
  Second.setVirtualFileSystem(First.getVirtualFileSystemPtr());
  Second.setFileManager(First.getFileManagerPtr());
  Second.createDiagnostics(&First.getDiagnosticClient(),
                           /*ShouldOwnClient=*/false);
  Second.createSourceManager();
  overlay(Second, Second.getFileManager().getVirtualFileRef(PreludePath, 0, 0),
          Source.Prelude);
  for (const EditedFile &File : Source.Files)
    overlay(Second, File.Entry, File.Text);

  // This loads the user's pass plugins, but would also choose our own action.
  Second.LoadRequestedPlugins();
  Second.getFrontendOpts().ProgramAction =
      First.getFrontendOpts().ProgramAction;
  if (std::unique_ptr<FrontendAction> Action = CreateFrontendAction(Second))
    Second.ExecuteAction(*Action);
}

} // namespace acccc
