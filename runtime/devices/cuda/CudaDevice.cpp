#include "devices/cuda/CudaDevice.h"

namespace acccc::runtime::cuda {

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

/// The primary context is the one that the program's own CUDA calls use too.
Result CudaDevice::start() {
  if (Primary)
    return Result::Success;
  MostPitch = attribute(DeviceAttribute::MostPitch);
  return Cuda.DevicePrimaryCtxRetain(&Primary, Handle);
}

/// Starts the device if need be, and makes it this thread's.
Result CudaDevice::enter() {
  if (const Result Code = start(); Code != Result::Success)
    return Code;
  ContextHandle Current = nullptr;
  const Result Code = Cuda.CtxGetCurrent(&Current);
  return Code != Result::Success || Current == Primary
             ? Code
             : Cuda.CtxSetCurrent(Primary);
}

Result CudaDevice::visit(const std::function<Result(const Driver &)> &Body) {
  ContextHandle Before = nullptr;
  Result Code = Cuda.CtxGetCurrent(&Before);
  if (Code == Result::Success) {
    const std::scoped_lock Guard(Lock);
    Code = enter();
  }
  if (Code == Result::Success)
    Code = Body(Cuda);
  if (Before && Before != Primary)
    Cuda.CtxSetCurrent(Before);
  return Code;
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
  std::unique_lock Guard(Lock);
  Pointer Start = 0;
  if (const Result Code = enter(); Code != Result::Success)
    return {"the GPU does not start: " + Cuda.explain(Code)};
  Guard.unlock();
  const Result Code = Cuda.MemAlloc(&Start, Bytes);
  Guard.lock();
  if (Code != Result::Success)
    return {Cuda.explain(Code) + Running.notes(), Code == Result::OutOfMemory};
  Out = Start;
  return {};
}

void CudaDevice::release(DeviceAddress Start) {
  const Result Code =
      visit([&](const Driver &) { return Cuda.MemFree(Start); });
  const std::scoped_lock Guard(Lock);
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
  if (Code != Result::Success || Type != MemoryType::Device)
    return false;
  int Home = -1;
  unsigned IsManaged = 0;
  Cuda.PointerGetAttribute(&Home, PointerAttribute::DeviceOrdinal, At);
  Cuda.PointerGetAttribute(&IsManaged, PointerAttribute::IsManaged, At);
  return Home == Number || IsManaged;
}

Result CudaDevice::streamFor(Queue Where, Stream *&Out) {
  Stream *&Known = StreamByQueue[Where];
  if (!Known) {
    Known = &Streams.emplace_back();
    Known->Last = Event(Streams.size()) << CountBits;
  }
  Out = Known;
  const Result Code = enter();
  if (Code != Result::Success || Out->Handle)
    return Code;
  const bool IsForCopies = Where >= UploadQueue && Where <= PeerQueue;
  Out->Buffers =
      &Buffers.try_emplace(IsForCopies ? Where : TaskQueue, Cuda, MostPitch)
           .first->second;
  // With no flags, it keeps in order with the program's own default stream.
  return Cuda.StreamCreate(&Out->Handle, IsForCopies ? StreamApart : 0);
}

void CudaDevice::noteFailure(Result Code, const std::string &Work) {
  if (!Failure.empty())
    return;
  Failure = Work + " failed: " + Cuda.explain(Code) + Running.notes();
  if (Code == Result::NoBinaryForGpu)
    Failure += "\nacccc: note: name this GPU's compute capability, as in "
               "-ta=nvidia:cc80";
}

static std::string copyOf(const char *Variable, const Site &Where) {
  return format("%s: the copy of '%s'", describe(Where).c_str(), Variable);
}

std::string CudaDevice::Stream::lastWork() const {
  if (Variable)
    return copyOf(Variable, Where) + ", or work before it,";
  const std::string Place = describe(Where);
  return Place.empty() ? "work on the GPU" : Place + ": a kernel";
}

Event CudaDevice::queueCopy(const Copy &What, Queue Where,
                            const std::function<Result(const Stream &)> &Body) {
  std::unique_lock Guard(Lock);
  Stream *S = nullptr;
  Result Code = streamFor(Where, S);
  if (Code == Result::Success && Failure.empty() && What.Rows &&
      What.RowBytes) {
    Guard.unlock();
    Code = Times.around(S->Handle, What.Timed, [&] { return Body(*S); });
    Guard.lock();
  }
  if (Code != Result::Success)
    noteFailure(Code, copyOf(What.Name, What.Where));
  S->Variable = What.Name;
  S->Where = What.Where;
  return ++S->Last;
}

Event CudaDevice::copy(const Copy &What, Queue Where) {
  return queueCopy(What, Where, [&](const Stream &S) {
    if (What.Way != Copy::WithinDevice)
      return S.Buffers->copy(What, S.Handle);
    return eachRow(What, [&](Pointer To, Pointer From) {
      return Cuda.MemcpyDtoDAsync(To, From, What.RowBytes, S.Handle);
    });
  });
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
  std::unique_lock Guard(Lock);
  Stream *S = nullptr;
  FunctionHandle Kernel = nullptr;
  Result Code = streamFor(Where, S);
  if (!Failure.empty())
    return ++S->Last;
  if (Code == Result::Success)
    Code = findKernel(What, Kernel);
  Guard.unlock();
  if (Code == Result::Success)
    Code = Times.around(S->Handle, What.Timed, [&] {
      return Cuda.LaunchKernel(Kernel, What.Grid[0], What.Grid[1], What.Grid[2],
                               What.Block[0], What.Block[1], What.Block[2],
                               What.SharedBytes, S->Handle, nullptr,
                               Bytes > 0 ? Parameters.data() : nullptr);
    });
  Guard.lock();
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

/// Takes in what the driver said of a stream's work, as it was Then. Gives
/// whether that has ended well.
bool CudaDevice::finished(Result Code, const Stream &Then,
                          std::unique_lock<std::mutex> &Guard) {
  Guard.unlock();
  if (Code == Result::Success)
    Code = Then.Buffers->deliver();
  if (Code == Result::Success)
    Times.collect();
  Guard.lock();
  if (Code == Result::Success)
    Running.clear(Then.Last);
  else
    noteFailure(Code, Then.lastWork());
  return Code == Result::Success;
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
  finished(Code, S, Guard);
  return {Failure.empty() ? S.Refusal : Failure};
}

bool CudaDevice::hasPassed(Event Awaited) {
  std::unique_lock Guard(Lock);
  if (Awaited == 0 || !Failure.empty())
    return true;
  const Stream S = streamOf(Awaited);
  Result Code = enter();
  if (Code == Result::Success)
    Code = Cuda.StreamQuery(S.Handle);
  if (Code == Result::NotReady)
    return false;
  finished(Code, S, Guard);
  return true;
}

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
      Out.push_back(std::make_unique<cuda::CudaDevice>(Cuda, Number, Handle));
  }
  if (Code != cuda::Result::Success)
    return {"the GPUs cannot be listed: " + Cuda.explain(Code)};
  return {Out.empty() ? "the CUDA driver finds no GPU" : ""};
}

} // namespace acccc::runtime
