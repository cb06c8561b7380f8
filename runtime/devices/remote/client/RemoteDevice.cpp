#include "devices/remote/client/RemoteDevice.h"

#include "profile/Messages.h"
#include "profile/record/Clock.h"

#include <cstring>

namespace acccc::runtime::remote {
namespace {

bool isSmall(const Rows &Bytes) {
  return Bytes.Bytes <= SmallCopyBytes / std::max(Bytes.Count, 1UL);
}

void copyRows(const Rows &To, const Rows &From) {
  for (std::size_t Row = 0; Row < To.Count; ++Row)
    std::memcpy(bytesAt(To.row(Row).Low), bytesAt(From.row(Row).Low), To.Bytes);
}

} // namespace

void RemoteDevice::tell(Content Request, Queue Where) {
  Link.Mail.send(Own.Server, std::move(Request), Work.heading(Where));
}

DeviceFacts RemoteDevice::facts() {
  const OfferedDevice &Facts = Link.Offered.wait().Devices[Own.Device];
  return {Facts.Name, Facts.MemoryBytes, Facts.ResidentThreads, Own.Server};
}

std::size_t RemoteDevice::freeBytes() {
  const Later<Answer> Count;
  tell(CountFreeBytes{Link.Mail.expect(Count)});
  return Count.wait().Value;
}

/// An allocation whose addresses are taken here is kept, so that the next one
/// lies elsewhere. A driver cuts small ones from larger blocks, so the next one
/// is no smaller than such a block.
Status RemoteDevice::allocate(std::size_t Bytes, DeviceAddress &Out) {
  constexpr int MostTries = 4096;
  constexpr std::size_t BlockBytes = 2 << 20;
  std::vector<Address> Useless;
  const auto ReleaseUseless = [&] {
    for (const Address Start : std::exchange(Useless, {}))
      tell(Release{Start, true});
  };
  for (int Try = 0; Try < MostTries; ++Try) {
    const Later<Answer> Reply;
    tell(Allocate{Link.Mail.expect(Reply), Bytes});
    Status Result = Reply.wait().status();
    Out = Reply.wait().Value;
    if (!Result.failed() &&
        !Reservations::get().reserve(Own, {Out, Out + Bytes})) {
      Useless.push_back(std::exchange(Out, 0));
      Bytes = std::max(Bytes, BlockBytes);
      continue;
    }
    const bool MayFitNow = Result.IsOutOfMemory && !Useless.empty();
    ReleaseUseless();
    if (!MayFitNow)
      return Result;
  }
  ReleaseUseless();
  return {format("the server on rank %d gives only addresses that the client "
                 "cannot keep free for it; is 'ulimit -v' set, or are "
                 "addresses not randomised?",
                 Own.Server)};
}

Event RemoteDevice::copy(const Copy &What, Queue Where) {
  if (What.RowBytes == 0 || What.Rows == 0)
    return Work.send(Follow{Where}, Where);
  if (What.Way == Copy::WithinDevice)
    return fetch(Own, What, Where);
  const bool IsUp = What.Way == Copy::ToDevice;
  if (const Address OnHost = IsUp ? What.From : What.To;
      Reservations::get().ownerOf(OnHost))
    return refuse(What,
                  format("%#zx is in device memory, not on the host", OnHost),
                  Where);
  return IsUp ? upload(What, Where) : download(What, Where);
}

Event RemoteDevice::refuse(const Copy &What, const std::string &Why,
                           Queue Where) {
  Work.noteError(
      Where, {format("%s: the copy of '%s' failed: %s",
                     describe(What.Where).c_str(), What.Name, Why.c_str())});
  return Work.send(Follow{Where}, Where);
}

bool RemoteDevice::isAwaited(Range HostBytes) {
  const std::scoped_lock Guard(AwaitedLock);
  return std::ranges::any_of(
      Awaited, [&](Range Each) { return Each.overlaps(HostBytes); });
}

Event RemoteDevice::upload(const Copy &What, Queue Where) {
  const Ends Both(What);
  Mention About = Mention::of(What.Where, What.Name);
  const Rows From = Both.From;
  // Bytes that an earlier download writes are read when the queue gets there.
  if (isSmall(From) && !isAwaited(From.hull())) {
    std::string Bytes(From.Bytes * From.Count, '\0');
    copyRows(packedAt(Bytes.data(), From), From);
    return Work.send(Put{Both.To, std::move(About), std::move(Bytes)}, Where,
                     What.Timed);
  }
  const Ticket Reply = Link.Mail.expect([this, From](const Answer &Ready) {
    if (Ready.Error.empty())
      Link.Mail.Line.transfer({Own.Server, Ready.Tag, true}, From, [] {});
  });
  return Work.send(Stream{Reply, true, Both.To, std::move(About)}, Where,
                   What.Timed);
}

Event RemoteDevice::download(const Copy &What, Queue Where) {
  const Ends Both(What);
  Mention About = Mention::of(What.Where, What.Name);
  const Rows To = Both.To;
  std::unique_lock Guard(AwaitedLock);
  const auto Land = [this, Entry = Awaited.insert(Awaited.end(), To.hull())] {
    const std::scoped_lock Again(AwaitedLock);
    Awaited.erase(Entry);
  };
  Guard.unlock();
  if (isSmall(To)) {
    const Ticket Reply = Link.Mail.expect([=](const Answer &Given) {
      if (Given.Error.empty())
        copyRows(To, packedAt(Given.Bytes.data(), To));
      Land();
    });
    return Work.send(Get{Reply, Both.From, std::move(About)}, Where,
                     What.Timed);
  }
  const Ticket Reply = Link.Mail.expect([=, this](const Answer &Ready) {
    if (!Ready.Error.empty())
      return Land();
    Link.Mail.Line.transfer({Own.Server, Ready.Tag, false}, To,
                            [this, Land, Receipt = Ready.Value] {
                              Land();
                              tell(Answer{.To = Receipt});
                            });
  });
  return Work.send(Stream{Reply, false, Both.From, std::move(About)}, Where,
                   What.Timed);
}

Event RemoteDevice::fetch(Seat Source, const Copy &What, Queue Where) {
  const Ends Both(What);
  return Work.send(Fetch{Source.Server, Source.Device, Both.To, Both.From.Low,
                         Both.From.Stride, Mention::of(What.Where, What.Name)},
                   Where, What.Timed);
}

Event RemoteDevice::copyFrom(Device &Source, const Copy &What, Queue Where) {
  if (What.RowBytes == 0 || What.Rows == 0)
    return copy(What, Where);
  if (const auto *Other = dynamic_cast<RemoteDevice *>(&Source))
    return fetch(Other->Own, What, Where);
  const Ends Both(What);
  const Later<Answer> Ready;
  const Event End = Work.send(Stream{Link.Mail.expect(Ready), true, Both.To,
                                     Mention::of(What.Where, What.Name)},
                              Where, What.Timed);
  const Port Exit = {Link.Mail, Source,    DownloadQueue,
                     false,     What.Name, What.Where};
  if (Ready.wait().Error.empty())
    Work.noteError(Where,
                   Exit.move({Own.Server, Ready.wait().Tag, true}, Both.From));
  return End;
}

Status RemoteDevice::copyTo(Device &Target, const Copy &What, Queue Where) {
  if (What.RowBytes == 0 || What.Rows == 0)
    return {};
  const Ends Both(What);
  const Port Entry = {Link.Mail, Target, Where, false, What.Name, What.Where};
  return timed(What.Timed, [&] {
    return Entry.pull(Own.Server, Work.heading(), Both.From, Both.To);
  });
}

Event RemoteDevice::launch(Launch What, Queue Where) {
  Link.sendModule(*What.Module);
  return Work.send(RunKernel{What.Module->hash, std::move(What.Kernel),
                             What.Grid, What.Block, What.SharedBytes,
                             std::move(What.Arguments),
                             Mention::of(What.Where)},
                   Where, What.Timed);
}

void RemoteDevice::call(const HostCall &What, Queue Where) {
  const Closure &Code = *What.Code;
  Work.send(
      RunHostCode{Link.locate(reinterpret_cast<Address>(Code.Body)),
                  {reinterpret_cast<const char *>(&Code), What.CodeBytes},
                  Code.Shared ? addressOf(Code.Shared) - addressOf(&Code) : 0,
                  What.Version,
                  What.Pointers,
                  Mention::of(What.Where, What.Label)},
      Where);
}

} // namespace acccc::runtime::remote
