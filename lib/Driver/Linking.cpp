#include "Driver/Linking.h"

#include "Frontend/Compile/Tools.h"

#include "clang/Basic/Diagnostic.h"
#include "clang/Driver/Compilation.h"
#include "clang/Driver/Driver.h"
#include "clang/Driver/SanitizerArgs.h"
#include "clang/Driver/Tool.h"
#include "clang/Driver/ToolChain.h"
#include "clang/Options/Options.h"
#include "llvm/IR/LLVMContext.h"
#include "llvm/Object/SymbolicFile.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"
#include "llvm/TargetParser/Host.h"

using namespace clang;

namespace acccc {
namespace {

bool isStatic(const llvm::opt::ArgList &Flags) {
  return Flags.hasArg(options::OPT_static, options::OPT_static_pie);
}

/// libacccc-unwatched.a defines these.
bool isProfileHook(StringRef Name) {
  return llvm::is_contained({"acccc_watchers", "acccc_construct_begin",
                             "acccc_construct_end", "acccc_count_fragment",
                             "acccc_count_failure"},
                            Name);
}

bool isRuntimeCall(const llvm::object::BasicSymbolRef &Symbol) {
  std::string Name;
  llvm::raw_string_ostream Stream(Name);
  llvm::consumeError(Symbol.printName(Stream));
  return Name.starts_with("acccc_") && !isProfileHook(Name) &&
         (llvm::expectedToOptional(Symbol.getFlags()).value_or(0) &
          llvm::object::BasicSymbolRef::SF_Undefined);
}

/// What cannot be read is left for the linker to report.
bool callsRuntime(StringRef Path) {
  llvm::LLVMContext ForBitcode;
  const auto File =
      llvm::expectedToOptional(llvm::object::createBinary(Path, &ForBitcode));
  const auto *Object =
      File ? dyn_cast<llvm::object::SymbolicFile>(File->getBinary()) : nullptr;
  return Object && llvm::any_of(Object->symbols(), isRuntimeCall);
}

/// Null if acccc was built without it.
const char *findLibrary(const llvm::opt::ArgList &Flags, const Twine &File) {
  const std::string Path = (installationRoot() + "/lib/" + File).str();
  return llvm::sys::fs::exists(Path) ? Flags.MakeArgString(Path) : nullptr;
}

bool isMpiLibrary(StringRef Argument) {
  return Argument == "-lmpi" || Argument.starts_with("-l:libmpi.so") ||
         llvm::sys::path::filename(Argument).starts_with("libmpi.so");
}

/// Any program may be started with servers. They must not run its main, and its
/// own MPI_Init must find the runtime's before MPI's.
void prepareForServers(const llvm::opt::ArgList &Flags,
                       llvm::opt::ArgStringList &Arguments) {
  if (const char *Calls = findLibrary(Flags, "libacccc-mpi.so");
      Calls && llvm::any_of(Arguments, isMpiLibrary)) {
    Arguments.insert(Arguments.begin(),
                     {"--push-state", "--no-as-needed", Calls, "--pop-state"});
    Arguments.push_back("-lacccc-remote");
  }
  if (const char *Start = findLibrary(Flags, "libacccc-start.a");
      Start && !Flags.hasArg(options::OPT_shared))
    Arguments.append({"--wrap=__libc_start_main",
                      "--export-dynamic-symbol=__wrap___libc_start_main", Start,
                      "-lc"});
}

/// ThreadSanitizer must see how the runtime orders tasks.
void addTaskLibrary(const driver::Compilation &Jobs,
                    llvm::opt::ArgStringList &Arguments) {
  const llvm::opt::ArgList &Flags = Jobs.getArgs();
  const bool Checks =
      Jobs.getDefaultToolChain().getSanitizerArgs(Flags).needsTsanRt();
  if (Checks && findLibrary(Flags, "libacccc-tasks-tsan.so"))
    return Arguments.push_back("-lacccc-tasks-tsan");
  if (DiagnosticsEngine &Diags = Jobs.getDriver().getDiags();
      Checks && !Diags.getIgnoreAllWarnings())
    Diags.Report(Diags.getCustomDiagID(
        DiagnosticsEngine::Warning,
        "acccc was built without the sanitizers, so ThreadSanitizer will not "
        "see the order of tasks; install libclang-rt-22-dev, and build acccc "
        "again"));
  if (findLibrary(Flags, "libacccc-tasks.so"))
    Arguments.push_back("-lacccc-tasks");
}

/// That group holds the C library.
void addToLastGroup(const char *Library, llvm::opt::ArgStringList &Arguments) {
  const auto Group =
      llvm::find(llvm::reverse(Arguments), StringRef("--start-group"));
  Arguments.insert(Group == Arguments.rend() ? Arguments.end() : Group.base(),
                   Library);
}

} // namespace

void linkRuntime(driver::Command &Link, const driver::Compilation &Jobs,
                 ArrayRef<std::string> Others) {
  const llvm::opt::ArgList &Flags = Jobs.getArgs();
  if (Flags.hasArg(options::OPT_r, options::OPT_nostdlib,
                   options::OPT_nodefaultlibs, options::OPT_emit_static_lib))
    return;
  llvm::opt::ArgStringList Arguments = Link.getArguments();
  const llvm::Triple &Target = Jobs.getDefaultToolChain().getTriple();
  const bool HasRuntime =
      Target.getArch() ==
          llvm::Triple(llvm::sys::getProcessTriple()).getArch() &&
      !Target.isX32();
  if (isStatic(Flags)) {
    addToLastGroup("-lm", Arguments);
    if (const char *Hooks = findLibrary(Flags, "libacccc-unwatched.a");
        Hooks && HasRuntime)
      addToLastGroup(Hooks, Arguments);
    return Link.replaceArguments(std::move(Arguments));
  }
  // A profile names its program by this. It goes first, so the user's wins.
  Arguments.insert(Arguments.begin(), "--build-id");
  Arguments.push_back("--as-needed");
  if (HasRuntime) {
    for (const std::string &Root :
         {installationRoot(), std::string(ACCCC_LLVM_PREFIX)}) {
      const char *Directory = Flags.MakeArgString(Root + "/lib");
      Arguments.append({"-L", Directory, "-rpath", Directory});
    }
    for (const std::string &Each : Others)
      Arguments.push_back(Each.c_str());
    addTaskLibrary(Jobs, Arguments);
    prepareForServers(Flags, Arguments);
    // In C++, OpenMP's code calls std::terminate, though the user's may be so
    // plain that the C driver could link it.
    Arguments.append({"-lacccc", "-lomp", "-l:libstdc++.so.6"});
    // An `atomic` directive on a wide type may call it.
    Arguments.push_back("-latomic");
  }
  Arguments.push_back("-lm");
  Link.replaceArguments(std::move(Arguments));
}

bool checkStaticLink(const driver::Compilation &Jobs,
                     DiagnosticsEngine &Diags) {
  if (!isStatic(Jobs.getArgs()) || Jobs.getArgs().hasArg(options::OPT_r))
    return true;
  const auto NeedsRuntime = [](const driver::InputInfo &Input) {
    return Input.isFilename() && callsRuntime(Input.getFilename());
  };
  if (llvm::none_of(Jobs.getJobs(), [&](const driver::Command &Job) {
        return Job.getCreator().isLinkJob() &&
               llvm::any_of(Job.getInputInfos(), NeedsRuntime);
      }))
    return true;
  if (!Diags.hasErrorOccurred())
    Diags.Report(Diags.getCustomDiagID(
        DiagnosticsEngine::Error,
        "a program with parallel regions cannot be linked statically, since "
        "libomp is a shared library, nor can one with tasks; drop '-static', "
        "or compile with "
        "'-ta=host'"));
  return false;
}

} // namespace acccc
