#include "Driver/Driver.h"

#include "Driver/CommandLine.h"
#include "Driver/CudaInputs.h"
#include "Driver/GuardMarks.h"
#include "Driver/Identity.h"
#include "Driver/Inputs.h"
#include "Driver/Linking.h"
#include "Driver/Reproducer.h"
#include "Driver/SecondLink.h"
#include "Driver/Supervisor.h"
#include "Frontend/Action.h"
#include "Frontend/Compile/OwnFault.h"
#include "Frontend/Compile/Tools.h"

#include "clang/Basic/Stack.h"
#include "clang/Driver/Compilation.h"
#include "clang/Driver/Driver.h"
#include "clang/Driver/Tool.h"
#include "clang/Frontend/CompilerInstance.h"
#include "clang/Frontend/TextDiagnosticBuffer.h"
#include "clang/Frontend/TextDiagnosticPrinter.h"
#include "clang/FrontendTool/Utils.h"
#include "clang/Options/Options.h"
#include "llvm/Support/CommandLine.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/TargetSelect.h"
#include "llvm/TargetParser/Host.h"

using namespace clang;

namespace acccc {
namespace {

/// `clang -cc1` in this process, where the plugin action is registered.
int runFrontend(ArrayRef<const char *> Arguments, const CommandLine &Command,
                bool IsOnlyCompile, const Reproducer &Evidence,
                JobProgress &Progress) {
  llvm::cl::ResetAllOptionOccurrences();
  // Until the arguments are parsed, nobody knows how to print their errors.
  DiagnosticOptions Defaults;
  TextDiagnosticBuffer Early;
  DiagnosticsEngine Diags(DiagnosticIDs::create(), Defaults, &Early,
                          /*ShouldOwnClient=*/false);
  auto Invocation = std::make_shared<CompilerInvocation>();
  const bool Parsed = CompilerInvocation::CreateFromArgs(
      *Invocation, Arguments.drop_front(), Diags, Arguments.front());
  FrontendOptions &Frontend = Invocation->getFrontendOpts();
  llvm::append_range(Frontend.PluginArgs[PluginName.str()], Command.Frontend);
  const StringRef Source =
      Frontend.Inputs.empty() ? "" : Frontend.Inputs.front().getFile();
  Frontend.PluginArgs[UserCommandKey.str()] = {Evidence.commandFor(Source)};
  Progress.startCompile(Source, Frontend.OutputFile);
  if (!IsOnlyCompile)
    Frontend.DisableFree = Invocation->getCodeGenOpts().DisableFree = false;

  CompilerInstance CI(Invocation);
  CI.createVirtualFileSystem(llvm::vfs::getRealFileSystem(), &Early);
  CI.createDiagnostics();
  Early.FlushDiagnostics(CI.getDiagnostics());
  return Parsed && ExecuteCompilerInvocation(&CI) ? 0 : 1;
}

/// Clang would start itself for each file but a lone one. Gives their number.
unsigned adoptJobs(driver::Compilation &Jobs, const CommandLine &Command,
                   JobProgress &Progress) {
  unsigned Compiles = 0;
  for (driver::Command &Job : Jobs.getJobs()) {
    Job.InProcess = !Job.getArguments().empty() &&
                    StringRef(Job.getArguments().front()) == "-cc1";
    Compiles += Job.InProcess;
    if (Job.getCreator().isLinkJob()) {
      linkRuntime(Job, Jobs, Command.Libraries);
      addGuardMarks(Job, Jobs);
      for (const std::string &Output : Job.getOutputFilenames())
        Progress.expectOutput(Output);
    }
  }
  return Compiles;
}

std::vector<const char *> clangArguments(const CommandLine &Command,
                                         StringRef Name) {
  static const std::string Clang = clangPath();
  std::vector<const char *> Arguments = {Clang.c_str()};
  if (namesCxxDriver(Name))
    Arguments.push_back("--driver-mode=g++");
  // The jobs must be ones that can run in this process.
  for (const std::string &Each : Command.Clang)
    if (Each != "-fno-integrated-cc1")
      Arguments.push_back(Each.c_str());
  return Arguments;
}

int fail(DiagnosticsEngine &Diags, llvm::Error Failure) {
  Diags.Report(Diags.getCustomDiagID(DiagnosticsEngine::Error, "%0"))
      << toString(std::move(Failure));
  return 1;
}

/// Clang would write over the input. A device, as /dev/null, may be both.
llvm::Error checkOutput(const ClangFlags &Flags) {
  const StringRef Output = Flags->getLastArgValue(options::OPT_o);
  for (const std::string &Input : inputsOf(Flags, /*IsCxxDriver=*/false).All)
    if (llvm::sys::fs::is_regular_file(Input) &&
        llvm::sys::fs::equivalent(Input, Output))
      return llvm::createStringError("the output '" + Output +
                                     "' would overwrite the input '" + Input +
                                     "'");
  return llvm::Error::success();
}

int runJobs(const CommandLine &Command, StringRef Name,
            DiagnosticsEngine &Diags, const Reproducer &Evidence,
            JobProgress &Progress) {
  const std::vector<const char *> Arguments = clangArguments(Command, Name);
  // Clang's headers, its assembler and its linker are found from its own path.
  driver::Driver Clang(Arguments.front(), llvm::sys::getDefaultTargetTriple(),
                       Diags);
  Clang.Name = Name;
  unsigned Compiles = 0;
  std::unique_ptr<driver::Compilation> Jobs;
  const auto Compile = [&](SmallVectorImpl<const char *> &JobArguments) {
    const int Status =
        runFrontend(JobArguments, Command, Compiles == 1, Evidence, Progress);
    Progress.endCompile(/*Failed=*/Status != 0);
    return Status == 0 && !checkStaticLink(*Jobs, Diags) ? 1 : Status;
  };
  Clang.CC1Main = Compile;
  Jobs.reset(Clang.BuildCompilation(Arguments));
  if (!Jobs || Jobs->containsError() || !checkStaticLink(*Jobs, Diags))
    return 1;
  Compiles = adoptJobs(*Jobs, Command, Progress);

  llvm::InitializeAllTargets();
  llvm::InitializeAllTargetMCs();
  llvm::InitializeAllAsmPrinters();
  llvm::InitializeAllAsmParsers();
  SmallVector<std::pair<int, const driver::Command *>> Failures;
  if (Clang.ExecuteCompilation(*Jobs, Failures) != 0 || !Failures.empty())
    return 1;
  llvm::Error Failure = linkAgain(*Jobs, [&](const CommandLine &Own) {
    return runJobs(Own, "acccc", Diags, Evidence, Progress) == 0;
  });
  return Failure ? fail(Diags, std::move(Failure)) : 0;
}

int build(CommandLine &Command, StringRef Name, DiagnosticsEngine &Diags,
          const Reproducer &Evidence, JobProgress &Progress) {
  if (llvm::Error Failure = checkOutput(ClangFlags(Command.Clang)))
    return fail(Diags, std::move(Failure));
  llvm::Expected<CudaObjects> Objects =
      compileCudaSources(Command, [&](const CommandLine &Own) {
        // Clang warns of each Toolkit that is newer than itself.
        Diags.setSeverityForGroup(diag::Flavor::WarningOrError,
                                  "unknown-cuda-version",
                                  diag::Severity::Ignored);
        return runJobs(Own, Name, Diags, Evidence, Progress) == 0;
      });
  if (!Objects)
    return fail(Diags, Objects.takeError());
  return Objects->IsAllDone ? 0
                            : runJobs(Command, Name, Diags, Evidence, Progress);
}

/// Expands the response files in Words, which start with the program.
llvm::Expected<CommandLine> readArguments(StringRef Name,
                                          SmallVectorImpl<const char *> &Words,
                                          llvm::BumpPtrAllocator &Strings) {
  if (llvm::Error Failure =
          driver::expandResponseFiles(Words, /*ClangCLMode=*/false, Strings))
    return Failure;
  return parseCommandLine(Name, ArrayRef(Words).drop_front());
}

} // namespace

int runDriver(ArrayRef<const char *> Arguments, bool Supervised) {
  noteBottomOfStack();
  const StringRef Name = llvm::sys::path::filename(Arguments.front());
  llvm::BumpPtrAllocator Strings;
  SmallVector<const char *> Expanded(Arguments);
  llvm::Expected<CommandLine> Command = readArguments(Name, Expanded, Strings);

  const auto Style =
      Command ? CreateAndPopulateDiagOpts(clangArguments(*Command, Name))
              : std::make_unique<DiagnosticOptions>();
  TextDiagnosticPrinter Printer(llvm::errs(), *Style);
  Printer.setPrefix(Name.str());
  DiagnosticsEngine Diags(DiagnosticIDs::create(), *Style, &Printer,
                          /*ShouldOwnClient=*/false);
  ProcessWarningOptions(Diags, *Style, *llvm::vfs::getRealFileSystem(),
                        /*ReportDiags=*/false);
  if (!Command)
    return fail(Diags, Command.takeError());
  if (Command->WantsHelp) {
    printHelp(Name, llvm::outs());
    return 0;
  }
  if (Command->WantsVersion)
    printVersion(Name, Command->Device.CudaPath, llvm::outs());
  if (Style->IgnoreWarnings)
    Command->Warnings.clear();
  for (const std::string &Warning : Command->Warnings)
    Diags.Report(Diags.getCustomDiagID(DiagnosticsEngine::Warning, "%0"))
        << Warning;
  const Reproducer Evidence(Expanded, Command->Clang);
  const auto Work = [&](JobProgress &Progress) {
    return build(*Command, Name, Diags, Evidence, Progress);
  };
  if (!Supervised) {
    JobProgress Unwatched;
    return Work(Unwatched);
  }
  return supervise(Name, Command->Opts.Cuda || !Command->CudaSources.empty(),
                   Work,
                   [&](StringRef Source) { Evidence.reportCrash(Source); });
}

} // namespace acccc
