// Shows devices.test which device is chosen.
#include "harness.h"

#include <accel.h>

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
                                {"launch", launchTwice},
                                {"free-twice", freeTwice}});
}
