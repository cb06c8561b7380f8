#ifndef ACCCC_RUNTIME_DEVICES_REMOTE_SERVER_SERVER_H
#define ACCCC_RUNTIME_DEVICES_REMOTE_SERVER_SERVER_H

#include "devices/remote/server/Lane.h"

#include <latch>

namespace acccc::runtime::remote {

/// A rank that serves its devices. The wire's thread hands each request to a
/// strand, and never calls a device.
class Server {
public:
  explicit Server(Post &Mail);

  /// Returns when all clients have left.
  void run();

private:
  Offer findDevices();
  Status take(int Rank, Message &What);
  Status takeRequest(int Rank, Message &What);
  void refuse(int Rank, const std::string &Why);

  Lane &laneOf(Lease &Held, Queue Where, int Asker);
  void atDesk(Lease &Held, std::function<Status()> Work);
  void inLane(Lease &Held, Lane &Own, Step Work);
  void mark(Lease &Held, Queue Where, const Mark &What);
  void follow(Lease &Held, Lane &Own, Lane &Awaited);

  Premises Home;
  const Ranks &Place;
  std::atomic<DeviceKind> Kind = DeviceKind::Host;
  /// The devices and their leases are all there.
  std::atomic<bool> IsOpen = false;
  std::deque<Tenant> Tenants;
  std::map<std::pair<Lease *, Queue>, Lane> Lanes;
  std::latch Staying;
};

} // namespace acccc::runtime::remote

#endif
