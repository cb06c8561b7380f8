// CUDA's calls that tune a GPU or ask how to. The simulated device has one
// speed, so a hint is checked and then has no effect.

#include "devices/sim/cuda/Session.h"
#include "profile/Messages.h"

#include <algorithm>

using namespace acccc::runtime;
using namespace acccc::runtime::sim;

namespace {

cudaError_t hint(bool IsValid, cudaError_t Otherwise = cudaErrorInvalidValue) {
  return perform([&](Call &) { return IsValid ? cudaSuccess : Otherwise; });
}

cudaError_t checkKernel(const void *OnHost) {
  return hint(findSymbol(OnHost).has_value(), cudaErrorInvalidDeviceFunction);
}

cudaError_t checkDevice(int Number) {
  return hint(std::size_t(Number) < simulator().Devices.size(),
              cudaErrorInvalidDevice);
}

} // namespace

cudaError_t cudaSetDeviceFlags(unsigned) { return hint(true); }

cudaError_t cudaDeviceSetCacheConfig(cudaFuncCache Which) {
  return hint(unsigned(Which) <= cudaFuncCachePreferEqual);
}

cudaError_t cudaFuncSetCacheConfig(const void *Kernel, cudaFuncCache Which) {
  const cudaError_t Error = checkKernel(Kernel);
  return Error ? Error : cudaDeviceSetCacheConfig(Which);
}

cudaError_t cudaFuncSetAttribute(const void *Kernel, cudaFuncAttribute Which,
                                 int Value) {
  if (const cudaError_t Error = checkKernel(Kernel))
    return Error;
  constexpr int Percent = 100;
  if (Which == cudaFuncAttributePreferredSharedMemoryCarveout)
    return hint(Value >= -1 && Value <= Percent);
  if (Value > int(MostSharedBytes))
    complain(format("cudaFuncSetAttribute: a block of the simulated device has "
                    "at most %zu bytes of shared memory",
                    MostSharedBytes));
  return hint(Which == cudaFuncAttributeMaxDynamicSharedMemorySize &&
              unsigned(Value) <= MostSharedBytes);
}

cudaError_t cudaOccupancyMaxActiveBlocksPerMultiprocessor(int *Blocks,
                                                          const void *Kernel,
                                                          int Threads,
                                                          size_t SharedBytes) {
  if (const cudaError_t Error = hint(Threads > 0))
    return Error;
  *Blocks = std::min<std::size_t>(ThreadsPerMultiprocessor / Threads,
                                  MostSharedBytes / std::max(SharedBytes, 1UL));
  return checkKernel(Kernel);
}

cudaError_t cudaDeviceGetStreamPriorityRange(int *Least, int *Greatest) {
  for (int *Each : {Least, Greatest})
    if (Each)
      *Each = 0;
  return hint(true);
}

cudaError_t cudaStreamCreateWithPriority(cudaStream_t *Out, unsigned Flags,
                                         int) {
  return cudaStreamCreateWithFlags(Out, Flags);
}

cudaError_t cudaMemPrefetchAsync(const void *, size_t, int Device,
                                 cudaStream_t) {
  return checkDevice(Device == cudaCpuDeviceId ? 0 : Device);
}

// A kernel reaches only its own device's memory. Copies need no such access.
cudaError_t cudaDeviceCanAccessPeer(int *Can, int Device, int Peer) {
  *Can = 0;
  return checkDevice(std::max<unsigned>(Device, Peer));
}

cudaError_t cudaDeviceEnablePeerAccess(int Peer, unsigned) {
  const cudaError_t Error = checkDevice(Peer);
  return Error ? Error : hint(false, cudaErrorPeerAccessUnsupported);
}
