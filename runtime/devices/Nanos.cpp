// The calls of <nanos_cuda.h>.

#include "api/Runtime.h"
#include "devices/HostCall.h"
#include "devices/cuda/Pinned.h"
#include "profile/Messages.h"

#include <acccc/device_tasks.h>
#include <acccc/sim/cuda/cuda_runtime_api.h>
#include <nanos_cuda.h>

#include <cstdlib>

using namespace acccc::runtime;

namespace {

void requireHostCode(const char *Caller) {
  if (!HostCall::running())
    fail(format("%s is called outside the host code of a device task; the "
                "task needs device(cuda), and the program -ta=nvidia or "
                "-ta=sim",
                Caller));
}

/// Null if this process has none. Host memory is pinned for all or for none.
Context *ownAccelerator() {
  const auto All = Runtime::get().accelerators();
  return All.empty() || All[0]->facts().Server >= 0 ? nullptr : All[0].get();
}

struct PinnedBlocks {
  std::mutex Lock;
  /// Each has what undoes its pinning.
  std::map<void *, std::function<void()>> Open;
};

PinnedBlocks &pinnedBlocks() {
  static PinnedBlocks *const Only = new PinnedBlocks;
  return *Only;
}

/// Memory that cannot be pinned serves as well, only more slowly.
std::function<void()> pin(void *Start, std::size_t Bytes) {
  const Context *First = ownAccelerator();
  if (First && First->Kind == DeviceKind::Nvidia)
    return cuda::pin(*First->Target, Start, Bytes);
  if (First && cudaHostRegister(Start, Bytes, 0) == cudaSuccess)
    return [Start] { cudaHostUnregister(Start); };
  return nullptr;
}

} // namespace

CUstream_st *nanos_get_kernel_execution_stream() {
  requireHostCode(__func__);
  return static_cast<CUstream_st *>(acccc_task_stream());
}

CUstream_st *nanos6_get_current_cuda_stream() {
  requireHostCode(__func__);
  return static_cast<CUstream_st *>(acccc_task_stream());
}

cublasContext *nanos_get_cublas_handle() {
  requireHostCode(__func__);
  return static_cast<cublasContext *>(HostCall::blasHandle());
}

void *nanos_malloc_pinned_cuda(std::size_t Bytes) {
  constexpr std::size_t PageBytes = 4096;
  Bytes = std::max<std::size_t>(Bytes, 1);
  void *Start = nullptr;
  if (posix_memalign(&Start, PageBytes, Bytes) != 0)
    return nullptr;
  std::function<void()> Unpin = pin(Start, Bytes);
  const std::scoped_lock Held(pinnedBlocks().Lock);
  pinnedBlocks().Open[Start] = std::move(Unpin);
  return Start;
}

void nanos_free_pinned_cuda(void *Start) {
  if (!Start)
    return;
  std::unique_lock Held(pinnedBlocks().Lock);
  const auto Block = pinnedBlocks().Open.extract(Start);
  Held.unlock();
  if (!Block)
    fail(format("nanos_free_pinned_cuda: %p is not from "
                "nanos_malloc_pinned_cuda, or was freed before",
                Start));
  if (Block.mapped())
    Block.mapped()();
  std::free(Start);
}
