#include "devices/sim/cuda/Session.h"

#include <cstdio>
#include <cstdlib>

namespace acccc::runtime::sim {

Session &session() {
  static Session *const Only = new Session;
  return *Only;
}

CallingThread &callingThread() {
  thread_local CallingThread Own;
  return Own;
}

std::optional<Stream> Call::stream(cudaStream_t Handle) const {
  if (!Handle)
    return Stream{&Device, NullStream};
  const auto Found = session().Streams.find(Handle);
  if (Found == session().Streams.end())
    return std::nullopt;
  return Found->second;
}

cudaError_t Call::wait(SimulatedDevice &On, Event Awaited) {
  if (!Fault.failed())
    Fault = On.queues().wait(Awaited);
  return cudaSuccess;
}

cudaError_t Call::waitForAll() {
  Fault = Device.queues().waitForAll();
  return cudaSuccess;
}

cudaError_t perform(const std::function<cudaError_t(Call &)> &Body) {
  CallingThread &Caller = callingThread();
  if (simulator().Devices.empty())
    return Caller.LastError = cudaErrorNoDevice;
  Call This{simulator().Devices[Caller.Device], {}};
  const cudaError_t Result = [&] {
    const Turn Mine;
    return Body(This);
  }();
  // CUDA allows no further work after such an error, and many programs would
  // not notice it.
  if (This.Fault.failed()) {
    std::fflush(stdout);
    std::fprintf(stderr, "acccc: error: %s\n", This.Fault.Message.c_str());
    std::exit(1);
  }
  if (Result != cudaSuccess && Result != cudaErrorNotReady)
    Caller.LastError = Result;
  return Result;
}

std::optional<DeviceSymbol> findSymbol(const void *OnHost) {
  const std::lock_guard Held(session().SymbolLock);
  const auto Found = session().Symbols.find(OnHost);
  if (Found == session().Symbols.end())
    return std::nullopt;
  return Found->second;
}

} // namespace acccc::runtime::sim
