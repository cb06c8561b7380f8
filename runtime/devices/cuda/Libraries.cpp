#include "devices/cuda/Libraries.h"

#include "devices/HostCall.h"
#include "profile/Messages.h"

#include <acccc/cuda_errors.h>

#include <dlfcn.h>
#include <map>
#include <mutex>

namespace acccc::runtime::cuda {
namespace {

struct Linked {
  std::mutex Lock;
  std::map<void *, void *> HandleOfStream;
  /// Each shared object may have a static CUDA runtime of its own.
  std::map<int (*)(), const char *(*)(int)> Runtimes;
};

Linked &linked() {
  static Linked *const Only = new Linked;
  return *Only;
}

template <class... Arguments>
void callBlas(const char *Name, Arguments... Given) {
  const HostCall &Task = *HostCall::running();
  const auto Found =
      reinterpret_cast<int (*)(Arguments...)>(dlsym(RTLD_DEFAULT, Name));
  const int Code = Found ? Found(Given...) : 0;
  if (!Found || Code != 0)
    fail(describeTask(Task.Where, Task.Label) + ": nanos_get_cublas_handle: " +
         (Found ? format("%s fails with status %d", Name, Code)
                : "the program is not linked with libcublas.so; add "
                  "-cudalib=cublas"));
}

} // namespace

void *handleOfTasks(void *OnStream) {
  std::unique_lock Held(linked().Lock);
  void *&Handle = linked().HandleOfStream[OnStream];
  // cuBLAS takes long to start, and one thread at a time has a stream's tasks.
  Held.unlock();
  if (!Handle)
    callBlas("cublasCreate_v2", &Handle);
  callBlas("cublasSetStream_v2", Handle, OnStream);
  return Handle;
}

Status takeRuntimeError() {
  // A body may well have dealt with these, by the call's result.
  constexpr int OutOfMemory = 2;
  constexpr int PeerAccessAlreadyEnabled = 704;
  Status Left;
  const std::scoped_lock Held(linked().Lock);
  for (const auto &[TakeError, Explain] : linked().Runtimes)
    if (const int Code = TakeError();
        Code != 0 && Code != OutOfMemory && Code != PeerAccessAlreadyEnabled)
      Left = {format("a CUDA call failed: %s", Explain(Code))};
  return Left;
}

} // namespace acccc::runtime::cuda

void acccc_watch_cuda_errors(int (*TakeError)(), const char *(*Explain)(int)) {
  using acccc::runtime::cuda::linked;
  const std::scoped_lock Held(linked().Lock);
  if (TakeError && Explain)
    linked().Runtimes[TakeError] = Explain;
}
