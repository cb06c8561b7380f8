// The calls and directives that choose, start, stop and describe devices.

#include "api/Choice.h"
#include "profile/Callbacks.h"

#include <acccc/settings.h>

#include <malloc.h>

using namespace acccc::runtime;

static_assert(int(acccc_default_type) == acc_device_default &&
              int(acccc_host_type) == acc_device_host &&
              int(acccc_nvidia_type) == acc_device_nvidia &&
              int(acccc_foreign_type) == acc_device_radeon &&
              int(acccc_current_type) == acc_device_current);

namespace {

using DeviceNumber = std::optional<long>;

Context &current() { return Runtime::get().current(); }

/// Null if there is no such device.
Context *choose(acc_device_t Type, DeviceNumber Number, const Site &Where) {
  Context *Found =
      Type == acc_device_current && !Number
          ? &current()
          : findDevice(Type, Number.value_or(numberFor(Type)), Where);
  if (Found)
    Runtime::get().choose(*Found);
  return Found;
}

void initialise(acc_device_t Type, DeviceNumber Number, const Site &Where) {
  const bool KeepsChoice =
      !Number && (Type == acc_device_default || Type == acc_device_current);
  if (!KeepsChoice)
    choose(Type, Number, Where);
  if (Context &On = activeDevice(); !isHost(On)) {
    // A device starts when it is first asked about its memory.
    On.Target->freeBytes();
    return;
  }
#pragma omp parallel num_threads(acccc_cores())
  {
#pragma omp barrier
  }
}

void shutDown(acc_device_t Type, DeviceNumber Number, const Site &Where) {
  if (Number) {
    if (Context *Found = findDevice(Type, *Number, Where))
      Found->shutDown();
    return;
  }
  // No device is looked for just to be shut down.
  const std::vector<Context *> Known = Runtime::get().known();
  if (Type == acc_device_host ||
      (Type == acc_device_current && isHost(current())))
    Runtime::get().host().shutDown();
  else if (Type != acc_device_none && Type != acc_device_radeon)
    for (Context *Each : Known)
      Each->shutDown();
}

Context *describedDevice(int Number, acc_device_t Type) {
  const std::vector<Context *> Devices = devicesOf(Type);
  return Number >= 0 && Number < std::ssize(Devices) ? Devices[Number]
                                                     : nullptr;
}

/// What acc_malloc has given out on the host.
std::atomic<std::size_t> &hostBytesTaken() {
  static std::atomic<std::size_t> Bytes = 0;
  return Bytes;
}

/// The system's figure moves with every process, and not with untouched pages.
std::size_t freeHostBytes(Context &Host) {
  static const std::size_t AtFirst =
      Host.Target->freeBytes() + hostBytesTaken();
  return AtFirst - std::min<std::size_t>(AtFirst, hostBytesTaken());
}

/// The same text, in a place where it lasts.
const char *kept(const std::string &Text) {
  static std::mutex Lock;
  static auto &Texts = *new std::set<std::string>;
  const std::scoped_lock Guard(Lock);
  return Text.empty() ? nullptr : Texts.insert(Text).first->c_str();
}

} // namespace

void acccc_act_on_device(int Action, int Type, int HasNumber, long Number,
                         const char *File, int Line) {
  const Site Where = {.File = File, .Line = Line};
  const DeviceNumber Asked = HasNumber ? DeviceNumber(Number) : std::nullopt;
  if (Action == acccc_init_action)
    initialise(acc_device_t(Type), Asked, Where);
  else if (Action == acccc_shutdown_action)
    shutDown(acc_device_t(Type), Asked, Where);
  else
    choose(acc_device_t(Type), Asked, Where);
}

int acc_get_num_devices(acc_device_t Type) {
  return int(devicesOf(Type).size());
}

void acc_set_device(acc_device_t Type) {
  choose(Type, {}, {.Function = __func__});
}
void acc_set_device_type(acc_device_t Type) {
  choose(Type, {}, {.Function = __func__});
}

acc_device_t acc_get_device() {
  return isHost(current()) ? acc_device_host : acc_device_nvidia;
}
acc_device_t acc_get_device_type() { return acc_get_device(); }

void acc_set_device_num(int Number, acc_device_t Type) {
  choose(Type == acc_device_none ? acc_device_current : Type, Number,
         {.Function = __func__});
}

int acc_get_device_num(acc_device_t Type) {
  if (devicesOf(Type).empty())
    return -1;
  const bool IsCurrent = resolve(Type) != acc_device_host && !isHost(current());
  return IsCurrent ? current().Number : numberFor(Type);
}

void acc_set_deviceid(int Number) {
  choose(acc_device_current, Number, {.Function = __func__});
}
int acc_get_deviceid() { return current().Number; }

void acc_init(acc_device_t Type) {
  initialise(Type, {}, {.Function = __func__});
}
void acc_init_device(int Number, acc_device_t Type) {
  initialise(Type, Number, {.Function = __func__});
}
void acc_shutdown(acc_device_t Type) {
  shutDown(Type, {}, {.Function = __func__});
}
void acc_shutdown_device(int Number, acc_device_t Type) {
  shutDown(Type, Number, {.Function = __func__});
}

// The sequential code of a device's region counts as the device's.
int acccc_runs_on(int Type) {
  const bool IsThere =
      Runtime::thread().Regions > 0
          ? Type == acc_device_nvidia || Type == acc_device_not_host
          : Type == acc_device_host;
  return IsThere ? 1 : 0;
}
int acc_on_device(acc_device_t Type) { return acccc_runs_on(Type); }

size_t acc_get_property(int Number, acc_device_t Type,
                        acc_device_property_t Property) {
  Context *On = describedDevice(Number, Type);
  if (!On)
    return 0;
  if (Property == acc_property_memory)
    return On->facts().MemoryBytes;
  if (Property == acc_property_free_memory)
    return isHost(*On) ? freeHostBytes(*On) : On->Memory.freeBytes();
  return Property == acc_property_shared_memory_support && isHost(*On) ? 1 : 0;
}

const char *acc_get_property_string(int Number, acc_device_t Type,
                                    acc_device_property_t Property) {
  Context *On = describedDevice(Number, Type);
  if (!On)
    return nullptr;
  if (Property == acc_property_name)
    return On->facts().Name.c_str();
  if (Property == acc_property_vendor)
    return On->Kind == DeviceKind::Nvidia ? "NVIDIA" : "acccc";
  return Property == acc_property_driver ? kept(On->Target->driver()) : nullptr;
}

void *acc_malloc(size_t Bytes) {
  Context &On = activeDevice();
  if (Bytes == 0)
    return nullptr;
  if (!isHost(On))
    return On.allocate(Bytes);
  DeviceAddress Start = 0;
  if (On.Target->allocate(Bytes, Start).failed())
    return nullptr;
  hostBytesTaken() += malloc_usable_size(bytesAt(Start));
  return bytesAt(Start);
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
      fail(ErrorCode::InvalidArgument, {.Function = __func__},
           format("%p is not from acc_malloc, or was freed before", Pointer));
  hostBytesTaken() -= malloc_usable_size(Pointer);
  Runtime::get().host().Target->release(Start);
}

size_t acc_get_memory() { return current().facts().MemoryBytes; }
size_t acc_get_free_memory() { return current().Memory.freeBytes(); }
