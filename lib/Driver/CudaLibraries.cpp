#include "Driver/CudaLibraries.h"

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

/// Only a program that calls the CUDA runtime takes anything from its archive.
void addLibraries(const CudaLibraries &Asked, const std::string &Directory,
                  std::vector<std::string> &Flags) {
  const auto IsInstalled = [&](const Twine &File) {
    return sys::fs::exists(Directory + "/" + File);
  };
  Flags.push_back("-L" + Directory);
  for (const StringRef Name : LibraryNames)
    if (is_contained(Asked.Names, Name) ||
        (is_contained(Asked.Names, AllLibraries) &&
         IsInstalled("lib" + Name + ".so")))
      Flags.push_back("-l" + Name.str());
  if (Asked.Runtime)
    append_values(Flags, "-rpath", Directory);
  if (Asked.Runtime || IsInstalled("libcudart_static.a"))
    append_values(Flags, "-lcudart_static", "-ldl", "-lrt", "-lpthread", "-lc");
}

void addHeaders(const char *Flag, const std::string &Directory,
                CommandLine &Command) {
  Command.Clang.insert(Command.Clang.begin(),
                       {"--start-no-unused-arguments", Flag, Directory,
                        "--end-no-unused-arguments"});
}

} // namespace

Error parseCudaLibraries(std::optional<StringRef> List, CudaLibraries &Asked) {
  Asked.Runtime = true;
  for (const StringRef Name : split(List.value_or(AllLibraries), ',')) {
    if (List && !is_contained(LibraryNames, Name))
      return unknownValue("-cudalib", Name, LibraryNames);
    Asked.Names.push_back(Name.str());
  }
  return Error::success();
}

Error addCudaLibraries(const CudaLibraries &Asked, CommandLine &Command) {
  if (Command.Opts.Sim && !Asked.Names.empty())
    return createStringError("'-cudalib' is not available with '-ta=sim': "
                             "CUDA's libraries need a real GPU");
  if (Command.Opts.Sim)
    addHeaders("-isystem", simulatedCudaHeaders(), Command);
  if (Command.Opts.Sim || (!Asked.Runtime && !Command.Opts.Cuda))
    return Error::success();
  Expected<Toolkit> Installed = Toolkit::find(Command.Device.CudaPath);
  if (!Installed) {
    const std::string Reason = toString(Installed.takeError());
    return Asked.Runtime
               ? createStringError("cannot build CUDA code, since " + Reason)
               : Error::success();
  }
  // After the system's own, since the Toolkit may be installed among them.
  if (Asked.Runtime)
    addHeaders("-idirafter", Installed->includeDirectory(), Command);
  addLibraries(Asked, Installed->libraryDirectory(), Command.Libraries);
  return Error::success();
}

} // namespace acccc
