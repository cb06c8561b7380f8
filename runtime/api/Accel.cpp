#include <accel.h>

#include "api/Runtime.h"
#include "profile/Messages.h"

using namespace acccc::runtime;

namespace {

Context &current() { return Runtime::get().current(); }
bool isHost(const Context &On) { return On.Kind == DeviceKind::Host; }

/// Turns acc_device_default into the type that it stands for.
acc_device_t resolve(acc_device_t Type) {
  if (Type == acc_device_not_host)
    return acc_device_nvidia;
  if (Type != acc_device_default)
    return Type;
  return settings().Kind == DeviceKind::Host ||
                 Runtime::get().accelerators().empty()
             ? acc_device_host
             : acc_device_nvidia;
}

std::vector<Context *> devicesOf(acc_device_t Type) {
  std::vector<Context *> Found;
  if (resolve(Type) == acc_device_host)
    Found.push_back(&Runtime::get().host());
  if (resolve(Type) == acc_device_nvidia)
    for (const std::unique_ptr<Context> &Each : Runtime::get().accelerators())
      Found.push_back(Each.get());
  return Found;
}

/// The device of this type that the thread would use, were there one.
int numberFor(acc_device_t Type) {
  return resolve(Type) == acc_device_host
             ? 0
             : Runtime::thread().Number.value_or(settings().DeviceNumber);
}

void choose(const char *Caller, acc_device_t Type, int Number) {
  const std::vector<Context *> Devices = devicesOf(Type);
  if (Number < std::ssize(Devices))
    Runtime::get().choose(*Devices[Number]);
  else
    warn(format("%s: no such device; the call is ignored", Caller));
}

void chooseNumber(const char *Caller, acc_device_t Type, int Number) {
  const int Default =
      resolve(Type) == acc_device_host ? 0 : settings().DeviceNumber;
  choose(Caller, Type, Number < 0 ? Default : Number);
}

} // namespace

int acc_get_num_devices(acc_device_t Type) {
  return int(devicesOf(Type).size());
}

void acc_set_device(acc_device_t Type) {
  choose(__func__, Type, numberFor(Type));
}
void acc_set_device_type(acc_device_t Type) {
  choose(__func__, Type, numberFor(Type));
}

acc_device_t acc_get_device() {
  return isHost(current()) ? acc_device_host : acc_device_nvidia;
}
acc_device_t acc_get_device_type() { return acc_get_device(); }

void acc_set_device_num(int Number, acc_device_t Type) {
  chooseNumber(__func__, Type == acc_device_none ? acc_get_device() : Type,
               Number);
}

int acc_get_device_num(acc_device_t Type) {
  if (devicesOf(Type).empty())
    return -1;
  const bool IsCurrent = resolve(Type) != acc_device_host && !isHost(current());
  return IsCurrent ? current().Number : numberFor(Type);
}

void acc_set_deviceid(int Number) {
  chooseNumber(__func__, acc_get_device(), Number);
}
int acc_get_deviceid() { return current().Number; }

void acc_init(acc_device_t Type) {
  if (Type != acc_device_default)
    choose(__func__, Type, numberFor(Type));
  if (!isHost(current())) {
    // A device starts when it is first asked about its memory.
    current().Target->freeBytes();
    return;
  }
#pragma omp parallel num_threads(acccc_cores())
  {
#pragma omp barrier
  }
}

void acc_shutdown(acc_device_t Type) {
  if (Type != acc_device_host && Type != acc_device_none)
    for (Context *Each : Runtime::get().known())
      Each->shutDown();
}

int acc_on_device(acc_device_t Type) { return Type == acc_device_host ? 1 : 0; }

void *acc_malloc(size_t Bytes) {
  Context &On = current();
  if (Bytes == 0)
    return nullptr;
  if (!isHost(On))
    return On.allocate(Bytes);
  DeviceAddress Start = 0;
  return On.Target->allocate(Bytes, Start).failed() ? nullptr : bytesAt(Start);
}

void acc_free(void *Pointer) {
  const Address Start = addressOf(Pointer);
  if (!Start)
    return;
  const std::vector<Context *> Devices = Runtime::get().known();
  for (Context *Each : Devices)
    if (Each->release(Start))
      return;
  for (Context *Each : Devices)
    if (Each->Target->owns(Start))
      fail({.Function = __func__},
           format("%p is not from acc_malloc, or was freed before", Pointer));
  Runtime::get().host().Target->release(Start);
}

size_t acc_get_memory() { return current().facts().MemoryBytes; }
size_t acc_get_free_memory() { return current().Memory.freeBytes(); }

int acc_async_test(int Lane) {
  Queues &Work = current().Work;
  return Work.hasPassed(Work.endOf(Lane)) ? 1 : 0;
}

int acc_async_test_all() {
  Queues &Work = current().Work;
  return Work.hasPassed(Work.endOfAll()) ? 1 : 0;
}

void acc_async_wait(int Lane) {
  if (Lane != acc_async_sync)
    current().wait(acccc_sync, Lane, {.Function = __func__});
}

void acc_async_wait_all() {
  current().wait(acccc_sync, acccc_sync, {.Function = __func__});
}

void acc_sync(acc_device_t Type) {
  for (Context *Each : devicesOf(Type))
    Each->wait(acccc_sync, acccc_sync, {.Function = __func__});
}
