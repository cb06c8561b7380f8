// What Clang's code for a .cu file calls: to make its kernels and variables
// known, and for <<<...>>>.

#include "devices/sim/cuda/Session.h"

#include <algorithm>

using namespace acccc::runtime;
using namespace acccc::runtime::sim;

namespace {

struct Configuration {
  dim3 Grid;
  dim3 Block;
  std::size_t SharedBytes;
  cudaStream_t OnStream;
};

/// A stack, since the arguments of one launch may make another.
std::vector<Configuration> &configurations() {
  thread_local std::vector<Configuration> Own;
  return Own;
}

/// How Clang wraps the file that the driver gave it.
struct FatBinary {
  int Magic;
  int Version;
  /// The size of the module, in eight bytes, and then the module.
  const char *File;
};

void addSymbol(const void *OnHost, const DeviceSymbol &Symbol) {
  const std::lock_guard Held(session().SymbolLock);
  session().Symbols[OnHost] = Symbol;
}

std::vector<std::byte> packArguments(const Module &Code,
                                     const std::string &Kernel, void **Values) {
  std::vector<std::byte> Block;
  for (const auto *Each = static_cast<const acccc_sim_parameter *>(
           Code.symbol("acccc_sim_parameters_" + Kernel));
       Each && Each->Bytes; ++Each) {
    Block.resize(Each->Offset + Each->Bytes);
    std::memcpy(&Block[Each->Offset], *Values++, Each->Bytes);
  }
  return Block;
}

} // namespace

extern "C" {

cudaError_t pushConfiguration(dim3, dim3, size_t, cudaStream_t)
    ACCCC_SIM_SYMBOL_OF(__cudaPushCallConfiguration);
cudaError_t popConfiguration(dim3 *, dim3 *, size_t *, cudaStream_t *)
    ACCCC_SIM_SYMBOL_OF(__cudaPopCallConfiguration);
const acccc_module *registerModule(const void *)
    ACCCC_SIM_SYMBOL_OF(__cudaRegisterFatBinary);
// Both are given further arguments, which are of no use here.
int registerKernel(const acccc_module *, const void *, const char *)
    ACCCC_SIM_SYMBOL_OF(__cudaRegisterFunction);
void registerVariable(const acccc_module *, const void *, const char *,
                      const char *, int, size_t)
    ACCCC_SIM_SYMBOL_OF(__cudaRegisterVar);
}

cudaError_t pushConfiguration(dim3 Grid, dim3 Block, size_t SharedBytes,
                              cudaStream_t OnStream) {
  configurations().push_back({Grid, Block, SharedBytes, OnStream});
  return cudaSuccess;
}

cudaError_t popConfiguration(dim3 *Grid, dim3 *Block, size_t *SharedBytes,
                             cudaStream_t *OnStream) {
  const Configuration &Last = configurations().back();
  *Grid = Last.Grid;
  *Block = Last.Block;
  *SharedBytes = Last.SharedBytes;
  *OnStream = Last.OnStream;
  configurations().pop_back();
  return cudaSuccess;
}

const acccc_module *registerModule(const void *Wrapper) {
  const char *File = static_cast<const FatBinary *>(Wrapper)->File;
  std::uint64_t Bytes = 0;
  std::memcpy(&Bytes, File, sizeof Bytes);
  const std::lock_guard Held(session().SymbolLock);
  // Two files with the same text have variables of their own, so a number
  // takes the place of a hash.
  const std::size_t Number = session().Modules.size();
  return &session().Modules.emplace_back(acccc_module{
      .hash = ~Number, .sim = File + sizeof Bytes, .sim_bytes = Bytes});
}

int registerKernel(const acccc_module *Home, const void *OnHost,
                   const char *Name) {
  addSymbol(OnHost, {Home, Name});
  return 0;
}

void registerVariable(const acccc_module *Home, const void *OnHost,
                      const char *Name, const char *, int, size_t Bytes) {
  addSymbol(OnHost, {Home, Name, Bytes});
}

cudaError_t cudaLaunchKernel(const void *OnHost, dim3 Grid, dim3 Block,
                             void **Values, size_t SharedBytes,
                             cudaStream_t OnStream) {
  return perform([&](Call &This) {
    const std::optional<DeviceSymbol> Symbol = findSymbol(OnHost);
    const std::optional<Stream> On = This.stream(OnStream);
    if (!Symbol || !On)
      return On ? cudaErrorInvalidDeviceFunction
                : cudaErrorInvalidResourceHandle;
    Module *Code = nullptr;
    This.Fault = On->Device->load(*Symbol->Module, Code);
    if (This.Fault.failed())
      return cudaErrorLaunchFailure;
    Launch What{.Module = Symbol->Module,
                .Kernel = Symbol->Name,
                .Grid = {Grid.x, Grid.y, Grid.z},
                .Block = {Block.x, Block.y, Block.z},
                .SharedBytes = unsigned(std::min<size_t>(SharedBytes, ~0U)),
                .Arguments = packArguments(*Code, Symbol->Name, Values)};
    const Kernel *Launched = nullptr;
    // The program may go on, as under CUDA, but not unawares.
    if (const Status Refusal = On->Device->prepare(What, Code, Launched);
        Refusal.failed()) {
      if (isInTask())
        callingThread().Task->Refusal = Refusal;
      else
        complain(Refusal.Message);
      return cudaErrorInvalidConfiguration;
    }
    On->Device->launch(std::move(What), On->Line);
    return cudaSuccess;
  });
}
