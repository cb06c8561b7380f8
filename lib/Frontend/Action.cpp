#include "Frontend/Action.h"

#include "Frontend/Compile/Actions.h"
#include "Frontend/Compile/Tools.h"
#include "Frontend/Tasks/Kernels/Keywords.h"
#include "Passes/HostAccesses.h"
#include "Passes/MixedExtremes.h"
#include "Passes/Tuning/Passes.h"

#include "clang/AST/ASTConsumer.h"
#include "clang/Frontend/CompilerInstance.h"
#include "clang/FrontendTool/Utils.h"
#include "clang/Lex/HeaderSearchOptions.h"
#include "clang/Lex/PreprocessorOptions.h"
#include "clang/Serialization/ASTReader.h"
#include "llvm/ADT/StringExtras.h"

using namespace clang;

namespace acccc {
namespace {

void reportError(const CompilerInstance &CI, StringRef Message) {
  DiagnosticsEngine &Diags = CI.getDiagnostics();
  Diags.Report(Diags.getCustomDiagID(DiagnosticsEngine::Error, "%0"))
      << Message;
}

/// Clang forgets the action when a plugin replaces it, but keeps its arguments.
bool restoreRequestedAction(CompilerInstance &CI) {
  std::vector<const char *> Arguments;
  for (const std::string &Each : CI.getCodeGenOpts().CommandLineArgs)
    Arguments.push_back(Each.c_str());
  if (Arguments.empty()) {
    reportError(CI, "acccc cannot run with '-gno-codeview-command-line'");
    return false;
  }
  DiagnosticOptions Defaults;
  DiagnosticsEngine Ignored(DiagnosticIDs::create(), Defaults,
                            new IgnoringDiagConsumer);
  CompilerInvocation Original;
  CompilerInvocation::CreateFromArgs(Original, Arguments, Ignored);
  CI.getFrontendOpts().ProgramAction = Original.getFrontendOpts().ProgramAction;
  CI.getFrontendOpts().ActionName = Original.getFrontendOpts().ActionName;
  return true;
}

void describeAccelerator(CompilerInstance &CI, const Options &Opts) {
  // At the front, so that the user's -D and -U win.
  auto &Macros = CI.getPreprocessorOpts().Macros;
  for (const StringRef Macro :
       predefinedMacros(Opts, CI.getLangOpts().OpenMP != 0))
    Macros.emplace(Macros.begin(), Macro, /*IsUndef=*/false);
  CI.getHeaderSearchOpts().AddPath(installationRoot() + "/include",
                                   frontend::System, /*IsFramework=*/false,
                                   /*IgnoreSysRoot=*/true);
  // Clang's own OpenACC would take the directives and generate nothing.
  CI.getLangOpts().OpenACC = false;
}

/// OmpSs programs call its library without including a header.
void includeFirst(CompilerInstance &CI, StringRef Header) {
  // The output of -E gets the header when it is compiled.
  if (CI.getFrontendOpts().ProgramAction == frontend::PrintPreprocessedInput)
    return;
  for (FrontendInputFile &Input : CI.getFrontendOpts().Inputs)
    if (Input.isFile() && Input.isPreprocessed())
      Input = {Input.getFile(), Input.getKind().getLanguage()};
  auto &Includes = CI.getPreprocessorOpts().Includes;
  Includes.emplace(Includes.begin(), Header);
}

void describeTasks(CompilerInstance &CI, const Options &Opts) {
  if (!CI.getLangOpts().CUDA)
    defineCudaKeywords(CI);
  if (Opts.OmpSs || Opts.OmpSs2 || Opts.offloads())
    includeFirst(CI, "nanos_cuda.h");
  if (!Opts.OmpSs)
    return;
  // Our omp.h must be found before Clang's.
  auto &Paths = CI.getHeaderSearchOpts().UserEntries;
  Paths.emplace(Paths.begin(), installationRoot() + "/include/acccc/ompss",
                frontend::System, /*IsFramework=*/false,
                /*IgnoreSysRoot=*/true);
  includeFirst(CI, "acccc/ompss/library.h");
}

TuningPasses tuningPassesFor(const Options &Opts) {
  PrefetchOptions Prefetch = Opts.Prefetch;
  Prefetch.Level = Opts.Planning.allows(Transformation::Prefetching)
                       ? Prefetch.Level.value_or(Prefetch.HasDistances ? 2 : 0)
                       : 0;
  return {.Prefetch = Prefetch};
}

void describeTuning(CompilerInstance &CI, const Options &Opts) {
  CI.getLangOpts().DeclSpecKeyword = true;
  // Ahead of Clang's and the system's headers, but not of the user's.
  auto &Paths = CI.getHeaderSearchOpts().UserEntries;
  if (CI.getHeaderSearchOpts().UseBuiltinIncludes &&
      !CI.getLangOpts().Freestanding)
    Paths.emplace(Paths.begin(), installationRoot() + "/include/acccc/intel",
                  frontend::System, /*IsFramework=*/false,
                  /*IgnoreSysRoot=*/true);
  CI.getCodeGenOpts().PassBuilderCallbacks.emplace_back(tuningPassesFor(Opts));
}

void watchHostAccesses(CodeGenOptions &CodeGen) {
  // This gives the loads their lines, and the object no debug sections.
  if (CodeGen.getDebugInfo() == llvm::codegenoptions::NoDebugInfo)
    CodeGen.setDebugInfo(llvm::codegenoptions::LocTrackingOnly);
  CodeGen.PassBuilderCallbacks.emplace_back(addHostAccessesPass);
}

void followHost(const CompilerInstance &CI, const Options &Opts,
                DeviceOptions &Device) {
  if (Opts.Planning.StrictFloatingPoint ||
      CI.getLangOpts().getDefaultFPContractMode() == LangOptions::FPM_Off)
    Device.Fuses = false;
  Device.HostFlags = {"-O" +
                      llvm::utostr(CI.getCodeGenOpts().OptimizationLevel)};
  for (const std::string &Feature : CI.getTargetOpts().FeaturesAsWritten)
    llvm::append_values(Device.HostFlags, "-Xclang", "-target-feature",
                        "-Xclang", Feature);
  if (!CI.getTargetOpts().CPU.empty())
    llvm::append_values(Device.HostFlags, "-Xclang", "-target-cpu", "-Xclang",
                        CI.getTargetOpts().CPU);
}

/// Adds those of Clang's flags that code generated at link time must share.
void recordFlags(const CompilerInstance &CI, const DeviceOptions &Device,
                 Options &Opts) {
  Opts.Flags.emplace_back("--");
  llvm::append_range(Opts.Flags, Device.HostFlags);
  const LangOptions &Language = CI.getLangOpts();
  const std::initializer_list<std::pair<bool, const char *>> Switches = {
      {Language.getDefaultFPContractMode() == LangOptions::FPM_Off,
       "-ffp-contract=off"},
      {!Opts.StrictAliasing, "-fno-strict-aliasing"},
      {CI.getCodeGenOpts().getDebugInfo() >
           llvm::codegenoptions::LocTrackingOnly,
       "-gline-tables-only"},
      {Language.Sanitize.has(SanitizerKind::Address), "-fsanitize=address"},
      {Language.Sanitize.has(SanitizerKind::Thread), "-fsanitize=thread"},
      {CI.getDiagnosticOpts().IgnoreWarnings, "-w"},
      {llvm::is_contained(CI.getDiagnosticOpts().Warnings, "no-openacc"),
       "-Wno-openacc"}};
  for (const auto &[IsOn, Flag] : Switches)
    if (IsOn)
      Opts.Flags.emplace_back(Flag);
}

/// A precompiled header hides its directives, and would not fit the options of
/// the second compile. Its source is read in its place.
void replacePrecompiledHeader(CompilerInstance &CI) {
  PreprocessorOptions &Preprocessing = CI.getPreprocessorOpts();
  if (Preprocessing.ImplicitPCHInclude.empty())
    return;
  FileManager Files(CI.getFileSystemOpts(), CI.getVirtualFileSystemPtr());
  const std::string Source = ASTReader::getOriginalSourceFile(
      std::exchange(Preprocessing.ImplicitPCHInclude, ""), Files,
      CI.getPCHContainerReader(), CI.getDiagnostics());
  // CMake names the header with both -include-pch and -include.
  std::erase_if(Preprocessing.Includes, [&](const std::string &Other) {
    return llvm::sys::fs::equivalent(Source, Other);
  });
  if (!Source.empty())
    Preprocessing.Includes.insert(Preprocessing.Includes.begin(), Source);
}

/// Of a `.cu` file, only the host's half has tasks.
bool compilesHostCode(const CompilerInstance &CI) {
  const FrontendOptions &Frontend = CI.getFrontendOpts();
  const auto IsSource = [](const FrontendInputFile &Input) {
    const InputKind Kind = Input.getKind();
    return Kind.getFormat() == InputKind::Source &&
           llvm::is_contained({Language::C, Language::CXX, Language::CUDA},
                              Kind.getLanguage());
  };
  using namespace frontend;
  return !CI.getLangOpts().CUDAIsDevice &&
         llvm::all_of(Frontend.Inputs, IsSource) &&
         llvm::is_contained({EmitObj, EmitAssembly, EmitBC, EmitLLVM,
                             EmitLLVMOnly, EmitCodeGenOnly, ParseSyntaxOnly},
                            Frontend.ProgramAction);
}

std::unique_ptr<FrontendAction> chooseAction(CompilerInstance &CI,
                                             const Options &Opts,
                                             const DeviceOptions &Device) {
  FrontendOptions &Frontend = CI.getFrontendOpts();
  const bool Translates = compilesHostCode(CI);
  if (Translates && !Opts.EmitDirectory.empty())
    Frontend.ProgramAction = frontend::ParseSyntaxOnly;
  // Clang cannot parse the notation, and only the header's source will be read.
  if (Opts.ArrayNotation && Frontend.ProgramAction == frontend::GeneratePCH)
    Frontend.SkipFunctionBodies = true;
  std::unique_ptr<FrontendAction> Requested = CreateFrontendAction(CI);
  if (!Requested)
    return nullptr;
  if (Translates) {
    if (Opts.EmitDirectory.empty() && llvm::any_of(Frontend.Inputs, isEmitted))
      return withEmittedKernels(std::move(Requested), Opts, Device);
    return withTranslation(std::move(Requested), Opts, Device);
  }
  if (Frontend.ProgramAction == frontend::PrintPreprocessedInput)
    return withExpandedDirectives(std::move(Requested), Opts);
  return Requested;
}

llvm::Error parseArguments(ArrayRef<std::string> Arguments, Options &Opts,
                           DeviceOptions &Device, DiagnosticsEngine &Diags) {
  SmallVector<StringRef> GpuOptions;
  for (StringRef Flag : Arguments) {
    if (!Flag.starts_with("--emit="))
      Opts.Flags.push_back(Flag.str());
    llvm::Expected<bool> Known = parseOption(Flag, Opts);
    if (!Known)
      return Known.takeError();
    if (Flag.consume_front("--cuda-path="))
      Device.CudaPath = Flag;
    else if (Flag.consume_front("-gpu="))
      llvm::append_range(GpuOptions, llvm::split(Flag, ','));
    else if (!*Known)
      return llvm::createStringError("unknown argument to acccc: '" + Flag +
                                     "'");
  }
  for (const StringRef Word : GpuOptions) {
    llvm::Expected<std::string> Warning = applyGpuOption(Word, Opts, Device);
    if (!Warning)
      return Warning.takeError();
    if (!Warning->empty())
      Diags.Report(Diags.getCustomDiagID(DiagnosticsEngine::Warning, "%0"))
          << *Warning;
  }
  return llvm::Error::success();
}

} // namespace

bool PluginAction::ParseArgs(const CompilerInstance &CI,
                             const std::vector<std::string> &Arguments) {
  llvm::Error Failure =
      parseArguments(Arguments, Opts, Device, CI.getDiagnostics());
  if (!Failure)
    return true;
  reportError(CI, toString(std::move(Failure)));
  return false;
}

bool PluginAction::PrepareToExecuteAction(CompilerInstance &CI) {
  if (!restoreRequestedAction(CI))
    return false;
  Opts.StrictAliasing = !CI.getCodeGenOpts().RelaxedAliasing;
  followHost(CI, Opts, Device);
  recordFlags(CI, Device, Opts);
  // Our own headers go ahead of it.
  if (compilesHostCode(CI))
    replacePrecompiledHeader(CI);
  describeAccelerator(CI, Opts);
  describeTasks(CI, Opts);
  if (Opts.ArrayNotation)
    includeFirst(CI, "acccc/notation.h");
  describeTuning(CI, Opts);
  // A second compile inherits this.
  CI.getCodeGenOpts().PassBuilderCallbacks.emplace_back(addMixedExtremesPass);
  if (Opts.Planning.Compares && Opts.offloads() && compilesHostCode(CI))
    watchHostAccesses(CI.getCodeGenOpts());
  std::unique_ptr<FrontendAction> Action = chooseAction(CI, Opts, Device);
  if (!Action || !CI.ExecuteAction(*Action))
    return false;
  // The work is done. Leave Clang nothing to parse and nothing to say again.
  CI.getFrontendOpts().Inputs.clear();
  CI.getDiagnosticOpts().ShowCarets = false;
  CI.getHeaderSearchOpts().Verbose = false;
  return true;
}

std::unique_ptr<ASTConsumer> PluginAction::CreateASTConsumer(CompilerInstance &,
                                                             StringRef) {
  return std::make_unique<ASTConsumer>();
}

} // namespace acccc
