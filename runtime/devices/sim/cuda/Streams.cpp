// CUDA's calls about streams and events.

#include "devices/sim/cuda/Session.h"

using namespace acccc::runtime;
using namespace acccc::runtime::sim;

namespace {

RecordedEvent *findEvent(cudaEvent_t Handle) {
  const auto Found = session().Events.find(Handle);
  return Found == session().Events.end() ? nullptr : &Found->second;
}

/// An event that was never recorded has passed.
cudaError_t withRecordedEvent(
    cudaEvent_t Handle,
    const std::function<cudaError_t(Call &, RecordedEvent &)> &Body) {
  return perform([&](Call &This) {
    RecordedEvent *Found = findEvent(Handle);
    if (!Found)
      return cudaErrorInvalidResourceHandle;
    return Found->Device ? Body(This, *Found) : cudaSuccess;
  });
}

cudaError_t query(Call &This, SimulatedDevice &Device, Event Awaited) {
  return Device.queues().hasPassed(Awaited) ? This.wait(Device, Awaited)
                                            : cudaErrorNotReady;
}

/// As under CUDA, the function may neither call CUDA nor touch device memory.
cudaError_t queueOnHost(cudaStream_t Handle,
                        const std::function<void()> &Body) {
  return withStream(Handle, [&](Call &, Stream On) {
    On.Device->queues().push(On.Line, [Body] {
      const Pause Running;
      const HostSide Rights;
      Body();
      return Status();
    });
    return cudaSuccess;
  });
}

} // namespace

cudaError_t cudaLaunchHostFunc(cudaStream_t Handle, cudaHostFn_t Body,
                               void *Data) {
  return queueOnHost(Handle, [=] { Body(Data); });
}

cudaError_t cudaStreamAddCallback(cudaStream_t Handle,
                                  cudaStreamCallback_t Body, void *Data,
                                  unsigned) {
  return queueOnHost(Handle, [=] { Body(Handle, cudaSuccess, Data); });
}

cudaError_t cudaThreadSynchronize() { return cudaDeviceSynchronize(); }

cudaError_t cudaDeviceSynchronize() {
  return perform([](Call &This) { return This.waitForAll(); });
}

cudaError_t cudaStreamCreateWithFlags(cudaStream_t *Out, unsigned Flags) {
  return perform([&](Call &This) {
    const std::uintptr_t Number = ++session().LastHandle;
    const Queue First = Flags & cudaStreamNonBlocking ? FirstNonBlockingStream
                                                      : FirstBlockingStream;
    *Out = reinterpret_cast<cudaStream_t>(Number);
    session().Streams[*Out] = {&This.Device, First + Queue(Number)};
    return cudaSuccess;
  });
}

cudaError_t cudaStreamCreate(cudaStream_t *Out) {
  return cudaStreamCreateWithFlags(Out, cudaStreamDefault);
}

cudaError_t cudaStreamDestroy(cudaStream_t Handle) {
  return withStream(Handle, [&](Call &, Stream On) {
    // The stream of tasks is not the program's to destroy.
    return On.Line < TaskQueue && session().Streams.erase(Handle)
               ? cudaSuccess
               : cudaErrorInvalidResourceHandle;
  });
}

cudaError_t cudaStreamSynchronize(cudaStream_t Handle) {
  return withStream(Handle, [](Call &This, Stream On) {
    return This.wait(*On.Device, On.Device->queues().push(On.Line, nullptr));
  });
}

cudaError_t cudaStreamQuery(cudaStream_t Handle) {
  return withStream(Handle, [](Call &This, Stream On) {
    return query(This, *On.Device, On.Device->queues().lastPending(On.Line));
  });
}

cudaError_t cudaStreamWaitEvent(cudaStream_t Handle, cudaEvent_t Awaited,
                                unsigned) {
  return withRecordedEvent(Awaited, [&](Call &This, RecordedEvent &Recorded) {
    const std::optional<Stream> On = This.stream(Handle);
    if (!On)
      return cudaErrorInvalidResourceHandle;
    if (On->Device != Recorded.Device)
      return This.wait(*Recorded.Device, Recorded.Done);
    On->Device->queues().order(On->Line, Recorded.Done);
    return cudaSuccess;
  });
}

cudaError_t cudaEventCreateWithFlags(cudaEvent_t *Out, unsigned Flags) {
  return perform([&](Call &) {
    *Out = reinterpret_cast<cudaEvent_t>(++session().LastHandle);
    session().Events[*Out].IsTimed = !(Flags & cudaEventDisableTiming);
    return cudaSuccess;
  });
}

cudaError_t cudaEventCreate(cudaEvent_t *Out) {
  return cudaEventCreateWithFlags(Out, cudaEventDefault);
}

cudaError_t cudaEventDestroy(cudaEvent_t Handle) {
  return perform([&](Call &) {
    return session().Events.erase(Handle) ? cudaSuccess
                                          : cudaErrorInvalidResourceHandle;
  });
}

cudaError_t cudaEventRecord(cudaEvent_t Handle, cudaStream_t OnStream) {
  return withStream(OnStream, [&](Call &, Stream On) {
    RecordedEvent *Found = findEvent(Handle);
    if (!Found)
      return cudaErrorInvalidResourceHandle;
    Found->Device = On.Device;
    Found->When = std::make_shared<RecordedEvent::Time>();
    Found->Done = On.Device->queues().push(On.Line, [When = Found->When] {
      *When = std::chrono::steady_clock::now();
      return Status();
    });
    return cudaSuccess;
  });
}

cudaError_t cudaEventSynchronize(cudaEvent_t Handle) {
  return withRecordedEvent(Handle, [](Call &This, RecordedEvent &Recorded) {
    return This.wait(*Recorded.Device, Recorded.Done);
  });
}

cudaError_t cudaEventQuery(cudaEvent_t Handle) {
  return withRecordedEvent(Handle, [](Call &This, RecordedEvent &Recorded) {
    return query(This, *Recorded.Device, Recorded.Done);
  });
}

cudaError_t cudaEventElapsedTime(float *Milliseconds, cudaEvent_t Start,
                                 cudaEvent_t End) {
  return perform([&](Call &This) {
    for (const RecordedEvent *Each : {findEvent(Start), findEvent(End)}) {
      if (!Each || !Each->Device || !Each->IsTimed)
        return cudaErrorInvalidResourceHandle;
      if (const cudaError_t Error = query(This, *Each->Device, Each->Done))
        return Error;
    }
    const std::chrono::duration<float, std::milli> Elapsed =
        *findEvent(End)->When - *findEvent(Start)->When;
    *Milliseconds = Elapsed.count();
    return cudaSuccess;
  });
}
