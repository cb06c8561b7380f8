#ifndef ACCCC_RUNTIME_DEVICES_REMOTE_CLIENT_OWNDEVICE_H
#define ACCCC_RUNTIME_DEVICES_REMOTE_CLIENT_OWNDEVICE_H

#include "devices/Device.h"

namespace acccc::runtime::remote {

/// The same device of the client's own, but it can also copy from the servers'.
/// Such a copyFrom returns when the bytes have arrived.
std::unique_ptr<Device> linkToServers(std::unique_ptr<Device> Own);

} // namespace acccc::runtime::remote

#endif
