#ifndef ACCCC_RUNTIME_DEVICES_REMOTE_SERVER_LANE_H
#define ACCCC_RUNTIME_DEVICES_REMOTE_SERVER_LANE_H

#include "devices/remote/server/Lease.h"
#include "devices/remote/wire/Port.h"

namespace acccc::runtime::remote {

/// One queue of one client on a server's device. Its strand makes all calls,
/// and is free to wait. The first error stays, and later work is dropped.
class Lane {
public:
  /// Asker gets the answers. OnDevice is the device's own queue, which other
  /// lanes may share. No other lane has the tag.
  Lane(Lease &Held, int Asker, Queue OnDevice, int Tag)
      : Steps(Held.Home.Threads), Held(Held), Asker(Asker), OnDevice(OnDevice),
        Tag(Tag) {}

  void perform(const Mark &What);
  void perform(Put &What);
  void perform(const Get &What);
  void perform(const Stream &What);
  void perform(const Fetch &What);
  void perform(RunKernel &What);
  void perform(RunHostCode &What);
  void perform(const Report &What);

  /// The next piece of work answers Reply with its times, unless that is zero.
  void timeNext(Ticket Reply);
  /// Gives Done the first error of the work so far, once that has ended.
  void whenDone(const Completion &Done);
  /// Takes on the error of a lane that it had to wait for.
  void note(const Status &Result);

  Strand Steps;

private:
  bool isSound() const { return !Error.failed(); }
  /// Whether the lane is sound, and the rows are the client's.
  bool admits(Lease &Of, const Rows &Asked, const Mention &About);
  void settle();
  Port portFor(const Mention &About);
  void copy(Copy::Direction Way, const Rows &To, const Rows &From,
            const Mention &About);
  Status checkClosure(const RunHostCode &What);

  Lease &Held;
  const int Asker;
  const Queue OnDevice;
  const int Tag;
  Status Error;
  Timer Timed;
  /// The device has none of its work, and owes it no completion.
  bool IsSettled = true;
  /// What must last until the work so far has ended.
  std::vector<std::shared_ptr<void>> InUse;
};

} // namespace acccc::runtime::remote

#endif
