#ifndef ACCCC_RUNTIME_DEVICES_REMOTE_SERVER_LEASE_H
#define ACCCC_RUNTIME_DEVICES_REMOTE_SERVER_LEASE_H

#include "data/Context.h"
#include "devices/remote/server/Allocations.h"
#include "devices/remote/server/Library.h"
#include "devices/remote/server/Strand.h"
#include "devices/remote/wire/Post.h"

namespace acccc::runtime::remote {

struct Served {
  Context &On;
  /// One body at a time has the device's cuBLAS handle and its error state.
  std::mutex OneBody;
};

/// What all of a server's work shares.
struct Premises {
  Post &Mail;
  Crew Threads;
  Library Code;
  std::deque<Served> Devices;
};

struct Lease;

/// What a server knows of one client.
struct Tenant {
  int Rank;
  /// For the guards.
  std::string Image;
  std::vector<std::unique_ptr<Lease>> Leases;
  bool HasLeft = false;
};

/// One client's use of one device.
struct Lease {
  Premises &Home;
  Tenant &Owner;
  const unsigned Number;
  Allocations Memory;
  /// Every request for the device passes through here, in order.
  Strand Desk{Home.Threads};

  Served &served() const { return Home.Devices[Number]; }
  Device &device() const { return *served().On.Target; }
  /// Adds to an error which device it is from.
  Status signedError(Status Result) const;

  // These run at the desk. Each says what is wrong with the request.
  Status perform(const Allocate &What);
  Status perform(const Release &What);
  Status perform(const CountFreeBytes &What);
  Status perform(const ReadClock &What);
};

} // namespace acccc::runtime::remote

#endif
