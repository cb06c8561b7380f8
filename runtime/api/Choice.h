// How the library's arguments name devices.
#ifndef ACCCC_RUNTIME_API_CHOICE_H
#define ACCCC_RUNTIME_API_CHOICE_H

#include "api/Runtime.h"

#include <openacc.h>

namespace acccc::runtime {

inline bool isHost(const Context &On) { return On.Kind == DeviceKind::Host; }
/// This thread's device, which is about to be used.
Context &activeDevice();

/// Turns a name such as acc_device_default into the type that it stands for.
acc_device_t resolve(acc_device_t Type);
std::vector<Context *> devicesOf(acc_device_t Type);
/// The device of this type that the thread would use, were there one.
int numberFor(acc_device_t Type);

/// Objects, and gives null, if there is none. A negative number stands for the
/// default.
Context *findDevice(acc_device_t Type, long Number, const Site &Where);
/// One of the current type, whose work or data is needed. All numbers mean the
/// host if that is the type.
Context &requireDevice(long Number, const Site &Where);

} // namespace acccc::runtime

#endif
