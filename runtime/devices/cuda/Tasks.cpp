// What tasks need of a GPU: precise completions, peer copies and host code.

#include "devices/HostCall.h"
#include "devices/cuda/CudaDevice.h"
#include "devices/cuda/Libraries.h"

namespace acccc::runtime::cuda {

Result CudaDevice::takeEvent(EventHandle &Out) {
  if (IdleEvents.empty())
    return Cuda.EventCreate(&Out, EventWithoutTiming | EventThatSleeps);
  Out = IdleEvents.back();
  IdleEvents.pop_back();
  return Result::Success;
}

Status CudaDevice::await(EventHandle End, const Stream &Then) {
  std::unique_lock Guard(Lock);
  Result Code = enter();
  Guard.unlock();
  if (Code == Result::Success)
    Code = Cuda.EventSynchronize(End);
  Guard.lock();
  IdleEvents.push_back(End);
  // Later work may have been refused meanwhile, which is none of this work's
  // business.
  return finished(Code, Then, Guard) ? Status{Then.Refusal} : Status{Failure};
}

void CudaDevice::whenDone(Queue Where, const Completion &Done) {
  const std::scoped_lock Guard(Lock);
  Stream *S = nullptr;
  EventHandle End = nullptr;
  Result Code = streamFor(Where, S);
  if (Code == Result::Success && Failure.empty())
    Code = takeEvent(End);
  if (Code == Result::Success && End)
    Code = Cuda.EventRecord(End, S->Handle);
  if (Code != Result::Success)
    noteFailure(Code, S->lastWork());
  if (Failure.empty())
    Watching.watch(
        Where, [this, End, Then = *S] { return await(End, Then); }, Done);
  else
    Watching.watch(Where, [Known = Failure] { return Status{Known}; }, Done);
}

bool CudaDevice::reaches(Device &Source) {
  return dynamic_cast<CudaDevice *>(&Source) != nullptr;
}

// Without such access the driver takes the copy through host memory, so a
// refusal costs only time.
void CudaDevice::meet(const CudaDevice &Peer, ContextHandle Theirs) {
  std::unique_lock Guard(Lock);
  if (&Peer == this || !PeersMet.insert(&Peer).second)
    return;
  Guard.unlock();
  int CanAccess = 0;
  if (Cuda.DeviceCanAccessPeer(&CanAccess, Handle, Peer.Handle) ==
          Result::Success &&
      CanAccess)
    Cuda.CtxEnablePeerAccess(Theirs, 0);
}

Result CudaDevice::copyBetween(const Copy &What, ContextHandle Theirs,
                               StreamHandle On) {
  const auto [Least, Most] = std::minmax(What.FromStride, What.ToStride);
  if (What.Rows > 1 && Least >= What.RowBytes && Most <= MostPitch) {
    const auto Side = [&](Pointer At, ContextHandle Home, std::size_t Pitch) {
      return PeerCopy3D::Side{
          .Device = At, .Context = Home, .Pitch = Pitch, .Height = What.Rows};
    };
    const PeerCopy3D Strided = {Side(What.From, Theirs, What.FromStride),
                                Side(What.To, Primary, What.ToStride),
                                What.RowBytes, What.Rows};
    return Cuda.Memcpy3DPeerAsync(&Strided, On);
  }
  return eachRow(What, [&](Pointer To, Pointer From) {
    return Cuda.MemcpyPeerAsync(To, Primary, From, Theirs, What.RowBytes, On);
  });
}

Event CudaDevice::copyFrom(Device &Source, const Copy &What, Queue Where) {
  auto &Peer = static_cast<CudaDevice &>(Source);
  return queueCopy(What, Where, [&](const Stream &S) {
    std::unique_lock Guard(Peer.Lock);
    const Result Code = Peer.start();
    Guard.unlock();
    if (Code != Result::Success)
      return Code;
    meet(Peer, Peer.Primary);
    return copyBetween(What, Peer.Primary, S.Handle);
  });
}

// The CUDA runtime and cuBLAS follow the context that streamFor makes current.
void CudaDevice::call(const HostCall &What, Queue Where) {
  std::unique_lock Guard(Lock);
  Stream *S = nullptr;
  if (const Result Code = streamFor(Where, S); Code != Result::Success)
    noteFailure(Code, "starting the GPU");
  if (!Failure.empty() || !S->Refusal.empty())
    return;
  Guard.unlock();
  static_cast<void>(takeRuntimeError());
  What.run(S->Handle, handleOfTasks);
  Status Left = takeRuntimeError();
  Guard.lock();
  S->Refusal = std::move(Left.Message);
  S->Variable = nullptr;
  S->Where = {};
  ++S->Last;
}

} // namespace acccc::runtime::cuda
