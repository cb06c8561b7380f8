#include "Driver/CudaSource.h"

#include "Driver/CudaTasks.h"
#include "Driver/KernelCalls.h"
#include "Driver/KernelSymbols.h"
#include "Driver/RealCuda.h"
#include "Driver/SimulatedCuda.h"
#include "Frontend/Compile/Nvcc.h"

#include "llvm/Support/FileSystem.h"
#include "llvm/Support/LineIterator.h"
#include "llvm/Support/MemoryBuffer.h"
#include "llvm/Support/Regex.h"

using namespace llvm;

namespace acccc {
namespace {

using Words = std::vector<std::string>;

Words operator+(Words First, const Words &Second) {
  append_range(First, Second);
  return First;
}

Error runClang(const Words &Arguments) {
  Expected<std::string> Printed = runTool(Words{clangPath()} + Arguments);
  if (!Printed)
    return Printed.takeError();
  errs() << *Printed;
  return Error::success();
}

void warnOfRegions(StringRef Source) {
  const auto Text = MemoryBuffer::getFile(Source);
  if (!Text)
    return;
  const Regex Directive("^[ \t]*#[ \t]*pragma[ \t]+acc([ \t]|$)");
  for (line_iterator Line(**Text); !Line.is_at_end(); ++Line)
    if (Directive.match(*Line))
      errs() << Source << ':' << Line.line_number() << ':'
             << Line->find('#') + 1
             << ": warning: a directive in a '.cu' file is ignored; move the "
                "function to a C or C++ file\n";
}

/// What the front end gives a C file, so that a header means the same in both.
Words taskFlags(const Options &Opts) {
  Words Flags = {"-include", "nanos_cuda.h"};
  for (const StringRef Macro : predefinedMacros(Opts, /*HasOpenMP=*/false))
    append_values(Flags, "-D", Macro.str());
  return Flags;
}

class CudaCompiler {
public:
  CudaCompiler(const CudaSource &Source, const CommandLine &Command,
               JobRunner Run)
      : Source(Source), Command(Command), Run(Run),
        Flags(taskFlags(Command.Opts) + Source.Flags) {}

  Error forSimulator() const {
    const Words Arguments = simulatedCudaArguments(Source.Path) + Flags;
    const auto Compile = [&](const Words &Own, Compiler ForHost) -> Error {
      if (Error Failure = compileSimulatedCuda(Own, Source.Object, ForHost))
        return Failure;
      return renameKernelStubs(Source.Object);
    };
    if (!usesTasks(runTool(Words{clangPath(), "--cuda-host-only", "-E", "-w"} +
                           Arguments)))
      return Compile(Arguments + Source.DependencyFlags, runClang);
    return withTasks(Arguments, [&](const Words &Own) {
      return Compile(Own, [&](const Words &Host) { return translate(Host); });
    });
  }

  Error forGpu() const {
    Expected<Toolkit> Installed = Toolkit::find(Command.Device.CudaPath);
    if (!Installed)
      return Installed.takeError();
    if (!usesTasks(
            runNvcc(*Installed, Flags + Words{"-E", "-w"}, Source.Path, "")))
      return compileWithNvcc(*Installed, Flags + Source.DependencyFlags,
                             Source.Path, Source.Object, Command.Device);
    return withTasks(
        realCudaArguments(*Installed, Source.Path, Command.Device) + Flags,
        [&](const Words &Own) -> Error {
          if (Error Failure = translate(Own + Words{"-c", "-o", Source.Object}))
            return Failure;
          return renameKernelStubs(Source.Object);
        });
  }

private:
  /// If the file cannot be preprocessed, its compile will say why.
  bool usesTasks(Expected<std::string> Preprocessed) const {
    const std::optional<std::string> Text =
        expectedToOptional(std::move(Preprocessed));
    if (Text && mayUseTasks(*Text, Command.Opts.OmpSs))
      return true;
    if (!is_contained(Flags, "-w"))
      warnOfRegions(Source.Path);
    return false;
  }

  /// The device's half is parsed too, with all the host's functions.
  Error withTasks(Words Arguments, Compiler Compile) const {
    if (Command.Opts.OmpSs)
      append_values(Arguments, "-isystem",
                    installationRoot() + "/include/acccc/ompss", "-include",
                    "acccc/ompss/library.h");
    Expected<ConfiguredSources> Configured = configureKernelCalls(Arguments);
    if (!Configured)
      return Configured.takeError();
    return Compile(Arguments + Configured->Flags + Source.DependencyFlags);
  }

  Error translate(const Words &Arguments) const {
    CommandLine Own = Command;
    Own.Clang = Arguments;
    if (Run(Own))
      return Error::success();
    return createStringError("it has tasks, so Clang compiles it, and found "
                             "the errors above");
  }

  const CudaSource &Source;
  const CommandLine &Command;
  JobRunner Run;
  Words Flags;
};

} // namespace

Error compileCudaSource(const CudaSource &Source, const CommandLine &Command,
                        JobRunner Run) {
  if (!sys::fs::exists(Source.Path))
    return createStringError("no such file or directory: '" + Source.Path +
                             "'");
  const CudaCompiler Compiler(Source, Command, Run);
  if (Error Failure =
          Command.Opts.Sim ? Compiler.forSimulator() : Compiler.forGpu())
    return createStringError("cannot compile '" + Source.Path +
                             "': " + toString(std::move(Failure)));
  return Error::success();
}

} // namespace acccc
