#ifndef ACCCC_RUNTIME_DEVICES_REMOTE_CLIENT_RESERVATIONS_H
#define ACCCC_RUNTIME_DEVICES_REMOTE_CLIENT_RESERVATIONS_H

#include "data/Intervals.h"

#include <csignal>
#include <mutex>
#include <optional>

namespace acccc::runtime::remote {

/// A device, as its server counts.
struct Seat {
  int Server;
  unsigned Device;
  auto operator<=>(const Seat &) const = default;
};

/// Maps the range with no access. Gives false if some of it is in use.
bool blockAddresses(Range Pages);

/// The client sees the true addresses of remote memory, since kernels keep them
/// in that memory. This keeps them from meaning anything else in the client,
/// and explains the fault of host code that follows one.
class Reservations {
public:
  /// Is never destroyed, since a fault may come during exit.
  static Reservations &get();

  /// Gives false if the client or another server has some of these addresses.
  /// They stay reserved, so a stale pointer is explained too.
  bool reserve(Seat For, Range Bytes);
  std::optional<Seat> ownerOf(Address At);

private:
  static void handle(int Signal, siginfo_t *Info, void *Registers);
  void catchFaults();

  /// The thread that holds it may overrun its stack.
  std::recursive_mutex Lock;
  std::map<Seat, IntervalSet> OfDevice;
  std::map<int, IntervalSet> OfServer;
  struct sigaction Earlier{};
};

} // namespace acccc::runtime::remote

#endif
