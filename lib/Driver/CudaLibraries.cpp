#include "Driver/CudaLibraries.h"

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

Expected<std::vector<std::string>>
cudaLibraryFlags(const CudaLibraries &Asked, const CommandLine &Command) {
  std::vector<std::string> Flags;
  if (!Asked.Runtime)
    return Flags;
  if (Command.Opts.Sim) {
    if (!Asked.Names.empty())
      return createStringError("'-cudalib' is not available with '-ta=sim': "
                               "CUDA's libraries need a real GPU");
    return Flags;
  }
  Expected<Toolkit> Installed = Toolkit::find(Command.Device.CudaPath);
  if (!Installed)
    return createStringError("cannot build CUDA code, since " +
                             toString(Installed.takeError()));
  const std::string Directory = Installed->libraryDirectory();
  // After the system's own, since the Toolkit may be installed among them.
  Flags = {"-idirafter", Installed->includeDirectory(), "-L" + Directory,
           "-Wl,--push-state,--as-needed"};
  for (const StringRef Name : LibraryNames)
    if (is_contained(Asked.Names, Name) ||
        (is_contained(Asked.Names, AllLibraries) &&
         sys::fs::exists(Directory + "/lib" + Name + ".so")))
      Flags.push_back("-l" + Name.str());
  if (!Asked.Names.empty())
    append_values(Flags, "-rpath", Directory);
  append_values(Flags, "-lcudart_static", "-ldl", "-lrt", "-lpthread",
                "-Wl,--pop-state");
  return Flags;
}

} // namespace acccc
