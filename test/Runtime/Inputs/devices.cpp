// Shows devices.test which device is chosen.
#include "harness.h"

#include "devices/cuda/Driver.h"

#include <openacc.h>

#include <thread>

namespace {

void show() {
  const bool IsHost = acc_get_device() == acc_device_host;
  void *Run = acccc_region_open_at(&testModule(), "f", "user.c", RegionLine);
  REQUIRE(IsHost == !Run);
  acccc_region_close(Run);
  std::printf("%s %d of %d, %zu MiB\n", IsHost ? "host" : "nvidia",
              acc_get_deviceid(), acc_get_num_devices(acc_device_nvidia),
              IsHost ? 0 : acc_get_memory() >> 20);
}

/// Each device has its own table, and each thread its own choice.
void change() {
  static Byte A[8];
  acc_init(acc_device_nvidia);
  acc_set_device_num(1, acc_device_nvidia);
  execute(acccc_enter_directive, {acccc_copyin, A, 0, sizeof A});
  void *Memory = acc_malloc(8);
  std::thread([] {
    REQUIRE(acc_get_deviceid() == 1 && acccc_holds_memory());
    acc_set_deviceid(0);
    REQUIRE(!acccc_holds_memory());
    Region().run(flat(Set, A, 0, sizeof A, 1));
  }).join();
  REQUIRE(A[0] == 1 && Region().run(flat(Sum, A, 0, 1)) == 0);
  acc_set_device(acc_device_host);
  REQUIRE(!acccc_holds_memory() && acc_get_device_num(acc_device_nvidia) == 1);
  acc_free(Memory);
  acc_free(acc_malloc(8));
  acc_set_device(acc_device_not_host);
  acc_set_device_num(2, acc_device_nvidia);
  acc_sync(acc_device_nvidia);
  acc_shutdown(acc_device_nvidia);
  REQUIRE(!acccc_holds_memory());
  show();
}

/// The mock runs the program's copy only if the runtime waits for its stream.
void streams() {
  using namespace acccc::runtime::cuda;
  static Byte A[8] = {7};
  Driver Cuda;
  REQUIRE(!Cuda.load().failed());
  REQUIRE(std::strcmp(acc_get_property_string(0, acc_device_nvidia, acc_property_driver), "CUDA 12.4") == 0);
  acc_set_device_num(1, acc_device_nvidia);
  ContextHandle Current = nullptr;
  void *Context = acc_get_current_cuda_context();
  Cuda.CtxGetCurrent(&Current);
  REQUIRE(Context == Current && *static_cast<int *>(acc_get_current_cuda_device()) == 1);
  const auto There = reinterpret_cast<Pointer>(acc_copyin(A, sizeof A));
  StreamHandle Own = nullptr;
  void *Pinned = nullptr;
  Cuda.StreamCreate(&Own, StreamApart);
  Cuda.MemHostAlloc(&Pinned, 2, 0);
  REQUIRE(acc_set_cuda_stream(1, Own) && acc_get_cuda_stream(1) == Own);
  for (int Lane = 0; Lane < 2; ++Lane) {
    Byte *Seen = static_cast<Byte *>(Pinned) + Lane;
    *Seen = 0;
    Cuda.MemcpyDtoHAsync(Seen, There, 1, static_cast<StreamHandle>(acc_get_cuda_stream(Lane)));
    acc_wait(Lane);
    REQUIRE(*Seen == 7);
  }
  acc_set_device_num(0, acc_device_nvidia);
  acc_create(A, sizeof A);
  acc_memcpy_d2d(A, A, sizeof A, 0, 1);
  A[0] = 0;
  acc_copyout(A, sizeof A);
  REQUIRE(A[0] == 7);
}

void launchTwice() {
  static Byte A[8];
  for (int Time = 0; Time < 2; ++Time)
    Region().run(flat(ChangeSome, A, 0, sizeof A));
}

void freeTwice() {
  void *Memory = acc_malloc(8);
  acc_free(Memory);
  acc_free(Memory);
}

} // namespace

int main(int /*Count*/, char **Arguments) {
  return runCase(Arguments[1], {{"nothing", [] {}},
                                {"show", show},
                                {"change", change},
                                {"streams", streams},
                                {"launch", launchTwice},
                                {"free-twice", freeTwice}});
}
