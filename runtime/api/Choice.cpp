#include "api/Choice.h"

#include "data/Declared.h"
#include "profile/Callbacks.h"

namespace acccc::runtime {

Context &activeDevice() {
  Context &On = Runtime::get().current();
  On.start();
  if (!isHost(On))
    holdDeclared(On);
  return On;
}

acc_device_t resolve(acc_device_t Type) {
  if (Type == acc_device_not_host)
    return acc_device_nvidia;
  if (Type == acc_device_current)
    return acc_get_device();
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

int numberFor(acc_device_t Type) {
  return resolve(Type) == acc_device_host
             ? 0
             : Runtime::thread().Number.value_or(settings().DeviceNumber);
}

Context *findDevice(acc_device_t Type, long Number, const Site &Where) {
  const std::vector<Context *> Devices = devicesOf(Type);
  if (Number < 0)
    Number = resolve(Type) == acc_device_host ? 0 : settings().DeviceNumber;
  if (Number < std::ssize(Devices))
    return Devices[Number];
  objectTo(Devices.empty() ? ErrorCode::DeviceTypeUnavailable
                           : ErrorCode::DeviceUnavailable,
           Where, "no such device",
           *Where.File ? "the directive is ignored" : "the call is ignored");
  return nullptr;
}

Context &requireDevice(long Number, const Site &Where) {
  if (Context &Own = Runtime::get().current(); isHost(Own))
    return Own;
  const std::vector<Context *> Devices = devicesOf(acc_device_nvidia);
  if (Number < 0 || Number >= std::ssize(Devices))
    fail(ErrorCode::DeviceUnavailable, Where,
         format("there is no device %ld; they are numbered from 0 to %zu",
                Number, Devices.size() - 1));
  return *Devices[Number];
}

} // namespace acccc::runtime
