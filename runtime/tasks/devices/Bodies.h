#ifndef ACCCC_RUNTIME_TASKS_DEVICES_BODIES_H
#define ACCCC_RUNTIME_TASKS_DEVICES_BODIES_H

#include "data/Context.h"
#include "devices/HostCall.h"
#include "tasks/devices/Offer.h"

namespace acccc::runtime::tasks {

/// Queues the work of a body on TaskQueue. One thread at a time may use On.
void runBody(const HostCall &What, bool IsRegions, Context &On);

/// Runs the version that was chosen for the host. Its regions stay there.
void runOnHost(const Offer &Of, Closure &Code, int OpenMPThread);

double secondsNow();

} // namespace acccc::runtime::tasks

#endif
