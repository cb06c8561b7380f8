#ifndef ACCCC_RUNTIME_DEVICES_REMOTE_CLIENT_CLIENT_H
#define ACCCC_RUNTIME_DEVICES_REMOTE_CLIENT_CLIENT_H

#include "devices/remote/client/Connection.h"
#include "devices/remote/start/Job.h"

namespace acccc::runtime::remote {

/// A rank that runs the program.
class Client {
public:
  explicit Client(Post &Mail);

  /// As Job's.
  Status addDevices(DeviceKind Kind, Devices &Own);
  /// Returns when all clients have left.
  void leave();

private:
  Status take(int Rank, Message &What);

  Post &Mail;
  std::deque<Connection> Servers;
};

} // namespace acccc::runtime::remote

#endif
