#include "devices/remote/server/Lease.h"

#include "devices/remote/client/Reservations.h"
#include "devices/remote/guards/Guards.h"
#include "profile/Messages.h"
#include "profile/record/Clock.h"

namespace acccc::runtime::remote {

Status Lease::signedError(Status Result) const {
  if (Result.failed())
    Result.Message = guards::explain(Result.Message) +
                     format("\nacccc: note: on device %u of the server on "
                            "rank %d",
                            Number, Home.Mail.Line.Place.Own);
  return Result;
}

Status Lease::perform(const Allocate &What) {
  DeviceAddress Start = 0;
  const Status Result = device().allocate(What.Bytes, Start);
  if (!Result.failed())
    Memory.add({Start, Start + What.Bytes});
  Answer Reply = Answer::of(What.Reply, signedError(Result));
  Reply.Value = Start;
  Home.Mail.send(Owner.Rank, std::move(Reply));
  return {};
}

Status Lease::perform(const Release &What) {
  const std::optional<Range> Freed = Memory.remove(What.Start);
  if (!Freed)
    return {format("it frees %#zx, where none of its allocations starts",
                   What.Start)};
  device().release(What.Start);
  // This works if the driver has given the addresses back to Linux.
  if (What.IsShunned)
    blockAddresses(Freed->alignedTo(getpagesize()));
  return {};
}

Status Lease::perform(const CountFreeBytes &What) {
  Home.Mail.send(Owner.Rank,
                 Answer{.To = What.Reply, .Value = device().freeBytes()});
  return {};
}

Status Lease::perform(const ReadClock &What) {
  Home.Mail.send(Owner.Rank, Answer{.To = What.Reply, .Start = steadyNow()});
  return {};
}

} // namespace acccc::runtime::remote
