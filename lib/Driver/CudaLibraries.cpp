#include "Driver/CudaLibraries.h"

#include "Driver/ClangFlags.h"
#include "Driver/SimulatedCuda.h"
#include "Frontend/Compile/Toolkit.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FileSystem.h"

using namespace llvm;

namespace acccc {
namespace {

constexpr StringRef LibraryNames[] = {"cublas",   "cufft",    "cufftw",
                                      "curand",   "cusolver", "cusparse",
                                      "cutensor", "nccl"};
/// Stands for each of these libraries that is installed.
constexpr StringLiteral AllLibraries = "all";
constexpr StringLiteral Blas = "cublas";

/// A program takes from these only what it calls, so cuBLAS needs no flag.
void addLibraries(const CudaLibraries &Asked, const std::string &Directory,
                  std::vector<std::string> &Flags) {
  const auto IsInstalled = [&](const Twine &File) {
    return sys::fs::exists(Directory + "/" + File);
  };
  // Where there is no driver, a stub stands for it. It is not on the run path.
  append_values(Flags, "-L" + Directory, "-L" + Directory + "/stubs", "-rpath",
                Directory);
  for (const StringRef Name : LibraryNames)
    if (is_contained(Asked.Names, Name) ||
        ((Name == Blas || is_contained(Asked.Names, AllLibraries)) &&
         IsInstalled("lib" + Name + ".so")))
      Flags.push_back("-l" + Name.str());
  if (Asked.Runtime || IsInstalled("libcudart_static.a"))
    append_values(Flags, "-lcudart_static", "-ldl", "-lrt", "-lpthread", "-lc");
}

void addHeaders(const char *Flag, const std::string &Directory,
                CommandLine &Command) {
  const std::vector<std::string> Words = quietly({Flag, Directory});
  Command.Clang.insert(Command.Clang.begin(), Words.begin(), Words.end());
}

/// The runtime library has the simulator's CUDA and cuBLAS.
Error addSimulatedLibraries(const CudaLibraries &Asked, CommandLine &Command) {
  for (const std::string &Name : Asked.Names)
    if (Name != Blas && Name != AllLibraries)
      return createStringError("'-cudalib=" + Name +
                               "' is not available with '-ta=sim', which has "
                               "only cuBLAS");
  addHeaders("-isystem", simulatedCudaHeaders(), Command);
  return Error::success();
}

Error missingToolkit(Error Reason) {
  return createStringError("cannot build CUDA code, since " +
                           toString(std::move(Reason)) +
                           "; '-ta=sim' needs none");
}

} // namespace

bool isCudaLibrary(StringRef Name) {
  return is_contained({"cuda", "cudart", "cublas", "cublasLt"}, Name);
}

Error parseCudaLibraries(std::optional<StringRef> List, CudaLibraries &Asked) {
  Asked.Runtime = true;
  for (const StringRef Name : split(List.value_or(AllLibraries), ',')) {
    // This one is only headers, which the Toolkit has.
    if (Name == "nvtx" || Name == "nvtx3")
      continue;
    if (List && !is_contained(LibraryNames, Name))
      return unknownValue("-cudalib", Name, LibraryNames);
    Asked.Names.push_back(Name.str());
  }
  return Error::success();
}

Error addCudaLibraries(const CudaLibraries &Asked, CommandLine &Command) {
  const Options &Opts = Command.Opts;
  if (Opts.Sim)
    return addSimulatedLibraries(Asked, Command);
  // A task's version for a GPU must compile even where it never runs.
  const bool HasTasks = Opts.OmpSs || Opts.OmpSs2;
  if (!Asked.Runtime && Asked.Linked.empty() && !Opts.Cuda && !HasTasks)
    return Error::success();
  Expected<Toolkit> Installed = Toolkit::find(Command.Device.CudaPath);
  if (!Installed && Asked.Runtime)
    return missingToolkit(Installed.takeError());
  for (const std::string &Name : Asked.Linked)
    Command.Libraries.push_back("-l" + Name);
  // After the system's own, since the Toolkit may be installed among them.
  if (Installed) {
    addHeaders("-idirafter", Installed->includeDirectory(), Command);
    addLibraries(Asked, Installed->libraryDirectory(), Command.Libraries);
  } else if (!Opts.Cuda && Asked.Linked.empty()) {
    addHeaders("-idirafter", simulatedCudaHeaders(), Command);
  }
  consumeError(Installed.takeError());
  return Error::success();
}

} // namespace acccc
