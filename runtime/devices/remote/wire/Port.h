#ifndef ACCCC_RUNTIME_DEVICES_REMOTE_WIRE_PORT_H
#define ACCCC_RUNTIME_DEVICES_REMOTE_WIRE_PORT_H

#include "devices/remote/wire/Post.h"

namespace acccc::runtime::remote {

/// The two ends of a copy. Rows that have no gaps at either end become one.
struct Ends {
  explicit Ends(const Copy &What);
  Rows To;
  Rows From;
};
/// The copy between two sets of rows of one shape.
Copy copyBetween(Copy::Direction Way, const Rows &To, const Rows &From,
                 const char *Name, const Site &Where);

/// Where the bytes of large copies enter and leave a device of this process.
/// Each call returns when its work has ended.
struct Port {
  Post &Mail;
  Device &Target;
  Queue Where;
  /// MPI works in the device's memory itself. Otherwise the pieces pass through
  /// buffers, so that one is on the wire while the device copies another.
  bool IsDirect;
  const char *Name = "";
  Site Named = {};

  /// Waits for the work so far on the queue. That comes before any call below.
  Status settle() const;
  /// Says why move() must not be called.
  Status check(const Rows &OnDevice, bool IsOutward) const;
  /// The other end is served in full even if the device fails.
  Status move(Route Way, const Rows &OnDevice) const;
  /// Takes rows of a server's device.
  Status pull(int Server, Heading Source, const Rows &From,
              const Rows &To) const;

private:
  Copy copyOf(const Rows &OnDevice, const void *Buffer, bool IsOutward) const;
  Status moveThroughBuffers(Route Way, const Rows &OnDevice) const;
};

} // namespace acccc::runtime::remote

#endif
