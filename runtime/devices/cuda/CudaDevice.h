#ifndef ACCCC_RUNTIME_DEVICES_CUDA_CUDADEVICE_H
#define ACCCC_RUNTIME_DEVICES_CUDA_CUDADEVICE_H

#include "devices/Watcher.h"
#include "devices/cuda/Staging.h"
#include "devices/cuda/Stopwatch.h"
#include "profile/Messages.h"

#include <deque>
#include <set>

namespace acccc::runtime::cuda {

constexpr unsigned CountBits = 44;

/// The work that a failure may stem from. Kernels fail after their launch, and
/// any later call may be the one that finds out.
class Suspects {
public:
  void add(std::string_view Kernel, const Site &Where, Event End) {
    const auto Known = std::ranges::find_if(Kernels, [&](const Entry &Each) {
      return Each.Kernel == Kernel && sameStream(Each.End, End);
    });
    if (Known == Kernels.end())
      Kernels.push_back({std::string(Kernel), Where, End});
    else
      Known->End = End;
  }
  void clear(Event Passed) {
    std::erase_if(Kernels, [&](const Entry &Each) {
      return sameStream(Each.End, Passed) && Each.End <= Passed;
    });
  }
  std::string notes() const {
    std::string Text;
    for (const Entry &Each : Kernels)
      Text += format("\nacccc: note: %s: the kernel '%s' had not finished",
                     describe(Each.Where).c_str(), Each.Kernel.c_str());
    return Text;
  }

private:
  struct Entry {
    std::string Kernel;
    Site Where;
    Event End;
  };
  static bool sameStream(Event A, Event B) {
    return A >> CountBits == B >> CountBits;
  }

  std::vector<Entry> Kernels;
};

/// A GPU, by way of the driver. Each queue is a stream. Recording an event
/// after every launch would slow small ones down, so an Event only names a
/// stream and a count, and waiting for it waits for all that the stream has by
/// then. Only whenDone records one.
class CudaDevice final : public Device {
public:
  CudaDevice(const Driver &Loaded, int Number, int Handle)
      : Cuda(Loaded), Number(Number), Handle(Handle) {}

  DeviceFacts facts() override;
  std::size_t freeBytes() override;
  Status allocate(std::size_t Bytes, DeviceAddress &Out) override;
  void release(DeviceAddress Start) override;
  bool owns(std::uintptr_t At) override;
  Event copy(const Copy &What, Queue Where) override;
  Event launch(Launch What, Queue Where) override;
  void order(Queue Where, Event Awaited) override;
  Status wait(Event Awaited) override;
  bool hasPassed(Event Awaited) override;

  std::string driver() override;
  void makeCurrent() override;
  void *cudaDevice() override;
  void *cudaContext() override;
  void *exportStream(Queue Where) override;
  bool importStream(Queue Where, void *Theirs) override;
  Event markEnd(Queue Where) override;

  void whenDone(Queue Where, const Completion &Done) override;
  bool reaches(Device &Source) override;
  Event copyFrom(Device &Source, const Copy &What, Queue Where) override;
  void call(const HostCall &What, Queue Where) override;

  /// Runs Body in this GPU's context, and then restores the thread's own.
  Result visit(const std::function<Result(const Driver &)> &Body);

private:
  struct Stream {
    std::string lastWork() const;

    Staging *Buffers = nullptr;
    /// The error that a task's host code left behind.
    std::string Refusal;
    StreamHandle Handle = nullptr;
    Event Last = 0;
    /// Of the last work, for messages: a variable, or null for a kernel.
    const char *Variable = nullptr;
    Site Where;
  };
  struct Module {
    ModuleHandle Handle = nullptr;
    std::map<std::string, FunctionHandle> Kernels;
  };

  int attribute(DeviceAttribute Which);
  Result start();
  Result enter();
  Result streamFor(Queue Where, Stream *&Out);
  Stream &requireStream(Queue Where);
  Stream &streamOf(Event End) { return Streams[(End >> CountBits) - 1]; }
  Result findKernel(const Launch &What, FunctionHandle &Out);
  Event queueCopy(const Copy &What, Queue Where,
                  const std::function<Result(const Stream &)> &Body);
  void noteFailure(Result Code, const std::string &Work);
  bool finished(Result Code, const Stream &Then,
                std::unique_lock<std::mutex> &Guard);

  Result takeEvent(EventHandle &Out);
  Status await(EventHandle End, const Stream &Then);
  void meet(const CudaDevice &Peer, ContextHandle Theirs);
  Result copyBetween(const Copy &What, ContextHandle Theirs, StreamHandle On);

  const Driver Cuda;
  const int Number;
  int Handle;
  Watchers Watching;
  Stopwatch Times{Cuda};
  /// Guards all below. It is not held during a call that may wait
  /// for the GPU.
  std::mutex Lock;
  ContextHandle Primary = nullptr;
  EventHandle Signal = nullptr;
  std::size_t MostPitch = 0;
  /// The copy queues of tasks have their own, so that none waits for a kernel.
  std::map<Queue, Staging> Buffers;
  std::vector<EventHandle> IdleEvents;
  std::set<const CudaDevice *> PeersMet;
  std::deque<Stream> Streams;
  std::map<Queue, Stream *> StreamByQueue;
  std::map<unsigned long, Module> Modules;
  Suspects Running;
  /// The first failure. The device does no work after it.
  std::string Failure;
};

} // namespace acccc::runtime::cuda

#endif
