// What a server needs of the simulator beyond Device.
#ifndef ACCCC_RUNTIME_DEVICES_SIM_SERVING_H
#define ACCCC_RUNTIME_DEVICES_SIM_SERVING_H

#include "devices/Device.h"

namespace acccc::runtime::sim {

/// Where the next device's memory is to lie, if that is free; zero for
/// anywhere. It may be set before the simulator is made.
std::uintptr_t &nextMemoryAddress();

/// Checks the device's end of a copy to or from the host, and readies it. Any
/// DeviceSide may then move the bytes itself.
Status checkDirectCopy(const Copy &What);

/// For a process that runs no exit handlers.
void printTraffic();

} // namespace acccc::runtime::sim

#endif
