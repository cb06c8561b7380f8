#ifndef ACCCC_RUNTIME_DEVICES_REMOTE_GUARDS_GUARDS_H
#define ACCCC_RUNTIME_DEVICES_REMOTE_GUARDS_GUARDS_H

#include "devices/HostCall.h"

#include <string_view>

/// A server has the program's code but none of its state. These stop host code
/// that would use the server's memory in place of the client's.
namespace acccc::runtime::remote::guards {

/// For a client to send once: where its code and constants lie.
std::string describeImage();

/// Takes a message that names the task, and ends the job. It is called in the
/// handler of a fault, on a thread that may hold the lock of stdout.
using Stop = std::function<void(const std::string &Message)>;

/// For a server, once, after the program's constructors.
void start(Stop OnFault);
/// Once no more host code will run.
void finish();

/// Does On.call(What, Where) under guard, and sets What.Untranslated for that.
/// ClientImage is what describeImage() gave in the client.
void call(Device &On, HostCall &What, Queue Where,
          std::string_view ClientImage);

/// Adds to the error of a kernel or a library call which of the client's
/// pointers it followed, if any.
std::string explain(const std::string &Message);

} // namespace acccc::runtime::remote::guards

#endif
