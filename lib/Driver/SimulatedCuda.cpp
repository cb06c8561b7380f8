#include "Driver/SimulatedCuda.h"

#include "Driver/Retarget.h"
#include "Frontend/Compile/Tools.h"

#include "llvm/ADT/STLExtras.h"
#include "llvm/Support/Endian.h"

using namespace llvm;

namespace acccc {
namespace {

using Words = std::vector<std::string>;

std::string simulatorFile(StringRef Name) {
  return installationRoot() + "/include/acccc/sim/" + Name.str();
}

Expected<std::string> buildModule(Words Command, StringRef Level) {
  Expected<ScratchFile> Bitcode = ScratchFile::create("bc");
  if (!Bitcode)
    return Bitcode.takeError();
  Expected<ScratchFile> Image = ScratchFile::create("so");
  if (!Image)
    return Image.takeError();
  Command.insert(Command.begin(), clangPath());
  append_values(Command, "--cuda-device-only", "--cuda-feature=+ptx80", "-c",
                "-emit-llvm", "-w", "-Xclang", "-disable-llvm-passes",
                "-gline-tables-only", "--cuda-noopt-device-debug",
                "-fdebug-compilation-dir=.", "-o", Bitcode->path());
  if (Error Failure = runTool(Command).takeError())
    return Failure;
  if (Error Failure = retargetToHost(Bitcode->path(), simulatorFile("hooks.s")))
    return Failure;
  // With no symbol left undefined, a missing __device__ function is an error
  // now.
  const Words Link = {clangPath(),
                      Level.str(),
                      "--config=" + simulatorFile("checks.cfg"),
                      Bitcode->path(),
                      "-Wl,-z,defs",
                      installationRoot() + "/lib/libacccc.so",
                      "-o",
                      Image->path()};
  if (Error Failure = runTool(Link).takeError())
    return Failure;
  return readFile(Image->path());
}

} // namespace

std::string simulatedCudaHeaders() { return simulatorFile("cuda"); }

Words simulatedCudaArguments(StringRef Source) {
  return {"-xcuda",
          Source.str(),
          "--cuda-path=/nonexistent",
          "--cuda-gpu-arch=sm_80",
          "-nocudainc",
          "-nocudalib",
          "-Xclang",
          "-target-sdk-version=12.0",
          "-isystem",
          simulatedCudaHeaders(),
          "-include",
          "acccc/sim/user.h",
          "-ffp-contract=off"};
}

Error compileSimulatedCuda(Words Arguments, StringRef Object,
                           Compiler ForHost) {
  Expected<std::string> Image =
      buildModule(Arguments, is_contained(Arguments, "-O0") ? "-O0" : "-O2");
  if (!Image)
    return Image.takeError();
  Expected<ScratchFile> FatBinary = ScratchFile::create("fatbin");
  if (!FatBinary)
    return FatBinary.takeError();
  std::string Size(sizeof(std::uint64_t), '\0');
  support::endian::write64le(Size.data(), Image->size());
  if (Error Failure = writeFile(FatBinary->path(), Size + *Image))
    return Failure;
  append_values(Arguments, "--cuda-host-only", "-c", "-fPIC", "-Xclang",
                "-fcuda-include-gpubinary", "-Xclang", FatBinary->path(), "-o",
                Object.str());
  return ForHost(std::move(Arguments));
}

} // namespace acccc
