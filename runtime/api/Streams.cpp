// The calls that give a program the CUDA objects behind a device and a queue.

#include "api/Choice.h"
#include "profile/Callbacks.h"

using namespace acccc::runtime;

namespace {

Context &deviceForCuda() {
  Context &On = activeDevice();
  On.Target->makeCurrent();
  return On;
}

} // namespace

void *acc_get_current_cuda_device() {
  return deviceForCuda().Target->cudaDevice();
}

void *acc_get_current_cuda_context() {
  return deviceForCuda().Target->cudaContext();
}

void *acc_get_cuda_stream(int Asked) {
  Context &On = deviceForCuda();
  const Queue Lane = laneFor(Asked, {.Function = __func__});
  void *Stream = On.Target->exportStream(Lane);
  if (Stream)
    On.Work.share(Lane);
  return Stream;
}

int acc_set_cuda_stream(int Asked, void *Stream) {
  const Site Where = {.Function = __func__};
  Context &On = deviceForCuda();
  if (isHost(On))
    return 0;
  const Queue Lane = laneFor(Asked, Where);
  On.Work.wait(On.Work.endOf(Lane));
  if (!On.Target->importStream(Lane, Stream)) {
    objectTo(ErrorCode::InvalidArgument, Where,
             format("%p is not a stream of the current device", Stream));
    return 0;
  }
  On.Work.share(Lane);
  return 1;
}
