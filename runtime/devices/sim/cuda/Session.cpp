#include "devices/sim/cuda/Session.h"

#include "devices/sim/blas/Handles.h"
#include "profile/Messages.h"

#include <cstdio>
#include <cstdlib>
#include <utility>

namespace acccc::runtime::sim {

cudaStream_t streamOf(int Device, Queue Where) {
  const Turn Mine;
  cudaStream_t &Handle = session().StreamsOfTasks[{Device, Where}];
  if (!Handle) {
    Handle = reinterpret_cast<cudaStream_t>(++session().LastHandle);
    session().Streams[Handle] = {&simulator().Devices[Device], Where};
  }
  return Handle;
}

namespace {

/// A body that went on after a failure would meet garbage, or end the program
/// with no word of the task.
void runUntilFailure(const HostCall &What, cudaStream_t Stream,
                     TaskBody &Body) {
  if (setjmp(Body.End) == 0)
    What.run(Stream, blas::handleOfTasks);
  else
    HostCall::abandon();
}

Status outcomeOf(const TaskBody &Body, cudaError_t Left) {
  if (Body.Failure.failed() || Body.Refusal.failed())
    return Body.Failure.failed() ? Body.Failure : Body.Refusal;
  // A body may well have dealt with a lack of memory, by the call's result.
  if (Left == cudaSuccess || Left == cudaErrorMemoryAllocation)
    return {};
  return {format("a CUDA call failed with %s: %s", cudaGetErrorName(Left),
                 cudaGetErrorString(Left))};
}

/// Work runs only when something waits for it, so what is still queued when the
/// task's stream has ended is in no order with that.
void expectJoined(Queues &Work, Queue Other, Queue Where,
                  const HostCall &What) {
  const Event Last = Other == Where ? 0 : Work.lastPending(Other);
  if (!Last)
    return;
  Work.push(Where, [&Work, Last, Task = describeTask(What.Where, What.Label)] {
    static std::once_flag Warned;
    if (!Work.hasPassed(Last))
      std::call_once(
          Warned, warn,
          Task +
              " leaves work on a stream of its own, which a GPU may run after "
              "the task has ended; synchronize that stream, or use "
              "nanos_get_kernel_execution_stream()");
    return Work.wait(Last);
  });
}

} // namespace

void runHostCode(const HostCall &What, int Device, Queue Where) {
  TaskBody Body{};
  const CallingThread Outer =
      std::exchange(callingThread(), {Device, cudaSuccess, &Body});
  runUntilFailure(What, streamOf(Device, Where), Body);
  Status Outcome =
      outcomeOf(Body, std::exchange(callingThread(), Outer).LastError);
  const Turn Mine;
  Queues &Work = simulator().Devices[Device].queues();
  if (Outcome.failed())
    Work.push(Where, [Outcome] { return Status(Outcome); });
  for (const Queue Other : Body.Streams)
    expectJoined(Work, Other, Where, What);
}

void complain(const std::string &Message) {
  const HostCall *Task = HostCall::running();
  const std::string Place =
      Task ? describeTask(Task->Where, Task->Label) + ": " : "";
  std::fprintf(stderr, "acccc: error: %s%s\n", Place.c_str(), Message.c_str());
}

Session &session() {
  static Session *const Only = new Session;
  return *Only;
}

CallingThread &callingThread() {
  thread_local CallingThread Own;
  return Own;
}

std::optional<Stream> Call::stream(cudaStream_t Handle) const {
  // One stream for all threads only adds order.
  if (!Handle || Handle == cudaStreamLegacy || Handle == cudaStreamPerThread)
    return Stream{&Device, NullStream};
  const auto Found = session().Streams.find(Handle);
  if (Found == session().Streams.end())
    return std::nullopt;
  if (isInTask() && Found->second.Device == &Device)
    callingThread().Task->Streams.insert(Found->second.Line);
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
  if (const HostCall *Task = HostCall::running(); Task && !Caller.Task)
    fail(describeTask(Task->Where, Task->Label) +
         ": its CUDA calls were built for the simulated device, but it runs on "
         "a GPU; set ACC_DEVICE=sim, or drop sim from -ta");
  if (simulator().Devices.empty())
    return Caller.LastError = cudaErrorNoDevice;
  Call This{simulator().Devices[Caller.Device], {}};
  const cudaError_t Result = [&] {
    const Turn Mine;
    return Body(This);
  }();
  // CUDA allows no further work after such an error, and many programs would
  // not notice it.
  if (This.Fault.failed() && Caller.Task) {
    Caller.Task->Failure = std::move(This.Fault);
    std::longjmp(Caller.Task->End, 1);
  }
  if (This.Fault.failed()) {
    std::fflush(stdout);
    std::fprintf(stderr, "acccc: error: %s\n", This.Fault.Message.c_str());
    std::exit(1);
  }
  if (Result != cudaSuccess && Result != cudaErrorNotReady)
    Caller.LastError = Result;
  return Result;
}

cudaError_t withStream(cudaStream_t Handle,
                       const std::function<cudaError_t(Call &, Stream)> &Body) {
  return perform([&](Call &This) {
    const std::optional<Stream> Found = This.stream(Handle);
    return Found ? Body(This, *Found) : cudaErrorInvalidResourceHandle;
  });
}

std::optional<DeviceSymbol> findSymbol(const void *OnHost) {
  const std::lock_guard Held(session().SymbolLock);
  const auto Found = session().Symbols.find(OnHost);
  if (Found == session().Symbols.end())
    return std::nullopt;
  return Found->second;
}

} // namespace acccc::runtime::sim
