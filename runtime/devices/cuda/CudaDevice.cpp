// A GPU, by way of the driver. Each queue is a stream. Recording an event after
// every launch would slow small ones down, so an Event only names a stream and
// a count, and waiting for it waits for all that the stream has by then.
#include "devices/cuda/Staging.h"
#include "profile/Messages.h"

#include <deque>
#include <mutex>

namespace acccc::runtime::cuda {
namespace {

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

class CudaDevice final : public Device {
public:
  CudaDevice(const Driver &Loaded, int Handle) : Cuda(Loaded), Handle(Handle) {}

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

private:
  struct Stream {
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
  Result enter();
  Result streamFor(Queue Where, Stream *&Out);
  Stream &streamOf(Event End) { return Streams[(End >> CountBits) - 1]; }
  Result findKernel(const Launch &What, FunctionHandle &Out);
  Result copyWithin(const Copy &What, StreamHandle On);
  void noteFailure(Result Code, const std::string &Work);
  void finished(Result Code, Event Reached);

  const Driver Cuda;
  const int Handle;
  /// Guards all below. It is not held while a stream is awaited.
  std::mutex Lock;
  ContextHandle Primary = nullptr;
  EventHandle Signal = nullptr;
  std::unique_ptr<Staging> Buffers;
  std::deque<Stream> Streams;
  std::map<Queue, Stream *> StreamByQueue;
  std::map<unsigned long, Module> Modules;
  Suspects Running;
  /// The first failure. The device does no work after it.
  std::string Failure;
};

int CudaDevice::attribute(DeviceAttribute Which) {
  int Value = 0;
  if (const Result Code = Cuda.DeviceGetAttribute(&Value, Which, Handle);
      Code != Result::Success)
    fail("the GPU cannot be asked about itself: " + Cuda.explain(Code));
  return Value;
}

DeviceFacts CudaDevice::facts() {
  std::array<char, 256> Name = {};
  DeviceFacts Facts;
  Result Code = Cuda.DeviceGetName(Name.data(), Name.size() - 1, Handle);
  if (Code == Result::Success)
    Code = Cuda.DeviceTotalMem(&Facts.MemoryBytes, Handle);
  if (Code != Result::Success)
    fail("the GPU cannot be asked about itself: " + Cuda.explain(Code));
  Facts.Name = Name.data();
  Facts.ResidentThreads =
      std::size_t(attribute(DeviceAttribute::Multiprocessors)) *
      attribute(DeviceAttribute::ThreadsPerMultiprocessor);
  return Facts;
}

/// Starts the device if need be, and makes it this thread's. The primary
/// context is the one that the program's own CUDA calls use too.
Result CudaDevice::enter() {
  if (!Primary) {
    if (const Result Code = Cuda.DevicePrimaryCtxRetain(&Primary, Handle);
        Code != Result::Success)
      return Code;
    Buffers =
        std::make_unique<Staging>(Cuda, attribute(DeviceAttribute::MostPitch));
  }
  ContextHandle Current = nullptr;
  const Result Code = Cuda.CtxGetCurrent(&Current);
  return Code != Result::Success || Current == Primary
             ? Code
             : Cuda.CtxSetCurrent(Primary);
}

std::size_t CudaDevice::freeBytes() {
  const std::scoped_lock Guard(Lock);
  std::size_t Free = 0;
  std::size_t Total = 0;
  Result Code = enter();
  if (Code == Result::Success)
    Code = Cuda.MemGetInfo(&Free, &Total);
  if (Code != Result::Success)
    fail("the GPU cannot be used: " + Cuda.explain(Code) + Running.notes());
  return Free;
}

Status CudaDevice::allocate(std::size_t Bytes, DeviceAddress &Out) {
  const std::scoped_lock Guard(Lock);
  Pointer Start = 0;
  if (const Result Code = enter(); Code != Result::Success)
    return {"the GPU does not start: " + Cuda.explain(Code)};
  if (const Result Code = Cuda.MemAlloc(&Start, Bytes); Code != Result::Success)
    return {Cuda.explain(Code) + Running.notes(), Code == Result::OutOfMemory};
  Out = Start;
  return {};
}

void CudaDevice::release(DeviceAddress Start) {
  const std::scoped_lock Guard(Lock);
  Result Code = enter();
  if (Code == Result::Success)
    Code = Cuda.MemFree(Start);
  if (Code != Result::Success)
    fail("device memory cannot be freed: " + Cuda.explain(Code) +
         Running.notes());
}

bool CudaDevice::owns(std::uintptr_t At) {
  MemoryType Type = MemoryType::Host;
  const auto Ask = [&] {
    return Cuda.PointerGetAttribute(&Type, PointerAttribute::MemoryType, At);
  };
  // The driver refuses an address that it did not hand out.
  Result Code = Ask();
  if (Code == Result::InvalidContext) {
    const std::scoped_lock Guard(Lock);
    if (enter() == Result::Success)
      Code = Ask();
  }
  return Code == Result::Success && Type == MemoryType::Device;
}

Result CudaDevice::streamFor(Queue Where, Stream *&Out) {
  Stream *&Known = StreamByQueue[Where];
  if (!Known) {
    Known = &Streams.emplace_back();
    Known->Last = Event(Streams.size()) << CountBits;
  }
  Out = Known;
  const Result Code = enter();
  // With no flags, it keeps in order with the program's own default stream.
  return Code != Result::Success || Out->Handle
             ? Code
             : Cuda.StreamCreate(&Out->Handle, 0);
}

void CudaDevice::noteFailure(Result Code, const std::string &Work) {
  if (!Failure.empty())
    return;
  Failure = Work + " failed: " + Cuda.explain(Code) + Running.notes();
  if (Code == Result::NoBinaryForGpu)
    Failure += "\nacccc: note: name this GPU's compute capability, as in "
               "-ta=nvidia:cc80";
}

std::string copyOf(const char *Variable, const Site &Where) {
  return format("%s: the copy of '%s'", describe(Where).c_str(), Variable);
}

Result CudaDevice::copyWithin(const Copy &What, StreamHandle On) {
  Result Code = Result::Success;
  for (std::size_t Row = 0; Row < What.Rows && Code == Result::Success; ++Row)
    Code = Cuda.MemcpyDtoDAsync(What.To + (Row * What.ToStride),
                                What.From + (Row * What.FromStride),
                                What.RowBytes, On);
  return Code;
}

Event CudaDevice::copy(const Copy &What, Queue Where) {
  const std::scoped_lock Guard(Lock);
  Stream *S = nullptr;
  Result Code = streamFor(Where, S);
  if (Code == Result::Success && Failure.empty())
    Code = What.Way == Copy::WithinDevice ? copyWithin(What, S->Handle)
                                          : Buffers->copy(What, S->Handle);
  if (Code != Result::Success)
    noteFailure(Code, copyOf(What.Name, What.Where));
  S->Variable = What.Name;
  S->Where = What.Where;
  return ++S->Last;
}

Result CudaDevice::findKernel(const Launch &What, FunctionHandle &Out) {
  Module &M = Modules[What.Module->hash];
  Result Code = Result::Success;
  if (!M.Handle) {
    // The driver wants the image aligned, and keeps no pointer to it.
    const auto *Start = static_cast<const std::byte *>(What.Module->cuda);
    std::vector<std::byte> Image(Start, Start + What.Module->cuda_bytes);
    Image.emplace_back();
    Code = Cuda.ModuleLoadData(&M.Handle, Image.data());
  }
  FunctionHandle &Known = M.Kernels[What.Kernel];
  if (Code == Result::Success && !Known)
    Code = Cuda.ModuleGetFunction(&Known, M.Handle, What.Kernel.c_str());
  Out = Known;
  return Code;
}

Event CudaDevice::launch(Launch What, Queue Where) {
  std::size_t Bytes = What.Arguments.size();
  std::array<void *, 5> Parameters = {
      bytesAt(ParameterBuffer), What.Arguments.data(),
      bytesAt(ParameterBufferSize), &Bytes, nullptr};
  const std::scoped_lock Guard(Lock);
  Stream *S = nullptr;
  FunctionHandle Kernel = nullptr;
  Result Code = streamFor(Where, S);
  if (!Failure.empty())
    return ++S->Last;
  if (Code == Result::Success)
    Code = findKernel(What, Kernel);
  if (Code == Result::Success)
    Code = Cuda.LaunchKernel(Kernel, What.Grid[0], What.Grid[1], What.Grid[2],
                             What.Block[0], What.Block[1], What.Block[2],
                             What.SharedBytes, S->Handle, nullptr,
                             Bytes > 0 ? Parameters.data() : nullptr);
  if (Code != Result::Success)
    noteFailure(Code,
                format("%s: the launch of the kernel '%s'",
                       describe(What.Where).c_str(), What.Kernel.c_str()));
  S->Variable = nullptr;
  S->Where = What.Where;
  Running.add(What.Kernel, What.Where, ++S->Last);
  return S->Last;
}

void CudaDevice::order(Queue Where, Event Awaited) {
  const std::scoped_lock Guard(Lock);
  if (Awaited == 0 || !Failure.empty())
    return;
  Stream *S = nullptr;
  Result Code = streamFor(Where, S);
  if (Code == Result::Success && !Signal)
    Code = Cuda.EventCreate(&Signal, EventWithoutTiming);
  // A stream waits for what the event held at the time, so one event serves.
  if (Code == Result::Success)
    Code = Cuda.EventRecord(Signal, streamOf(Awaited).Handle);
  if (Code == Result::Success)
    Code = Cuda.StreamWaitEvent(S->Handle, Signal, 0);
  if (Code != Result::Success)
    noteFailure(Code,
                describe(streamOf(Awaited).Where) + ": waiting for this work");
}

/// Takes in what the driver said of a stream's work up to Reached.
void CudaDevice::finished(Result Code, Event Reached) {
  if (Code == Result::Success)
    Code = Buffers->deliver();
  const Stream &S = streamOf(Reached);
  if (Code == Result::Success)
    Running.clear(Reached);
  else
    noteFailure(Code, S.Variable
                          ? copyOf(S.Variable, S.Where) + ", or work before it,"
                          : describe(S.Where) + ": a kernel");
}

Status CudaDevice::wait(Event Awaited) {
  std::unique_lock Guard(Lock);
  if (Awaited == 0 || !Failure.empty())
    return {Failure};
  const Stream S = streamOf(Awaited);
  Result Code = enter();
  Guard.unlock();
  if (Code == Result::Success)
    Code = Cuda.StreamSynchronize(S.Handle);
  Guard.lock();
  finished(Code, S.Last);
  return {Failure};
}

bool CudaDevice::hasPassed(Event Awaited) {
  const std::scoped_lock Guard(Lock);
  if (Awaited == 0 || !Failure.empty())
    return true;
  const Stream &S = streamOf(Awaited);
  Result Code = enter();
  if (Code == Result::Success)
    Code = Cuda.StreamQuery(S.Handle);
  if (Code == Result::NotReady)
    return false;
  finished(Code, S.Last);
  return true;
}

} // namespace
} // namespace acccc::runtime::cuda

namespace acccc::runtime {

Status findCudaDevices(std::vector<std::unique_ptr<Device>> &Out) {
  cuda::Driver Cuda;
  if (Status Loaded = Cuda.load(); Loaded.failed())
    return Loaded;
  int Count = 0;
  cuda::Result Code = Cuda.DeviceGetCount(&Count);
  for (int Number = 0; Number < Count && Code == cuda::Result::Success;
       ++Number) {
    int Handle = 0;
    Code = Cuda.DeviceGet(&Handle, Number);
    if (Code == cuda::Result::Success)
      Out.push_back(std::make_unique<cuda::CudaDevice>(Cuda, Handle));
  }
  if (Code != cuda::Result::Success)
    return {"the GPUs cannot be listed: " + Cuda.explain(Code)};
  return {Out.empty() ? "the CUDA driver finds no GPU" : ""};
}

} // namespace acccc::runtime
