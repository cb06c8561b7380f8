#include <accel.h>

#include <acccc/generated.h>

#include <cstdio>
#include <cstdlib>

namespace {

bool isHost(acc_device_t Type) {
  return Type == acc_device_host || Type == acc_device_default;
}

void warnUnlessHost(const char *Caller, acc_device_t Type) {
  if (!isHost(Type))
    std::fprintf(stderr,
                 "acccc: warning: %s: no such device; the host is used\n",
                 Caller);
}

} // namespace

int acc_get_num_devices(acc_device_t Type) { return isHost(Type) ? 1 : 0; }
void acc_set_device(acc_device_t Type) { warnUnlessHost(__func__, Type); }
acc_device_t acc_get_device() { return acc_device_host; }
void acc_set_device_type(acc_device_t Type) { warnUnlessHost(__func__, Type); }
acc_device_t acc_get_device_type() { return acc_device_host; }
void acc_set_device_num(int Number, acc_device_t Type) {
  warnUnlessHost(__func__, Number <= 0 ? Type : acc_device_none);
}
int acc_get_device_num(acc_device_t Type) { return isHost(Type) ? 0 : -1; }

void acc_init(acc_device_t Type) {
  warnUnlessHost(__func__, Type);
#pragma omp parallel num_threads(acccc_cores())
  {
#pragma omp barrier
  }
}

void acc_shutdown(acc_device_t /*Type*/) {}
int acc_on_device(acc_device_t Type) { return Type == acc_device_host ? 1 : 0; }

void *acc_malloc(size_t Bytes) { return std::malloc(Bytes); }
void acc_free(void *Address) { std::free(Address); }

int acc_async_test(int /*Queue*/) { return 1; }
int acc_async_test_all() { return 1; }
void acc_async_wait(int /*Queue*/) {}
void acc_async_wait_all() {}
