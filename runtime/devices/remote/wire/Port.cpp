#include "devices/remote/wire/Port.h"

#include "devices/sim/Serving.h"

namespace acccc::runtime::remote {
namespace {

std::future<void> startTransfer(Wire &Line, Route Way, const Rows &Bytes) {
  const auto Done = std::make_shared<std::promise<void>>();
  std::future<void> End = Done->get_future();
  Line.transfer(Way, Bytes, [Done] { Done->set_value(); });
  return End;
}

/// They are kept, since fresh pages cost more than copying into them.
std::byte *bufferFor(std::size_t Piece) {
  thread_local const auto Buffers = std::make_unique_for_overwrite<std::byte[]>(
      Pieces::Window * Pieces::MostBytes);
  return &Buffers[Piece % Pieces::Window * Pieces::MostBytes];
}

} // namespace

Ends::Ends(const Copy &What)
    : To{What.To, What.RowBytes, What.ToStride, What.Rows},
      From{What.From, What.RowBytes, What.FromStride, What.Rows} {
  if (To.Stride != To.Bytes || From.Stride != From.Bytes)
    return;
  To = {To.Low, To.Bytes * To.Count};
  From = {From.Low, To.Bytes};
}

Copy copyBetween(Copy::Direction Way, const Rows &To, const Rows &From,
                 const char *Name, const Site &Where) {
  return {Way,       To.Low,      From.Low, To.Bytes, To.Count,
          To.Stride, From.Stride, Name,     Where};
}

Status Port::settle() const {
  const Later<Status> End;
  Target.whenDone(Where, End);
  return End.wait();
}

Copy Port::copyOf(const Rows &OnDevice, const void *Buffer,
                  bool IsOutward) const {
  const Rows OnHost = packedAt(Buffer, OnDevice);
  return IsOutward
             ? copyBetween(Copy::FromDevice, OnHost, OnDevice, Name, Named)
             : copyBetween(Copy::ToDevice, OnDevice, OnHost, Name, Named);
}

Status Port::check(const Rows &OnDevice, bool IsOutward) const {
  return IsDirect ? sim::checkDirectCopy(copyOf(OnDevice, nullptr, IsOutward))
                  : Status();
}

Status Port::move(Route Way, const Rows &OnDevice) const {
  if (!IsDirect)
    return moveThroughBuffers(Way, OnDevice);
  startTransfer(Mail.Line, Way, OnDevice).wait();
  return {};
}

Status Port::moveThroughBuffers(Route Way, const Rows &OnDevice) const {
  const Pieces Parts(OnDevice);
  std::deque<std::future<void>> Flying;
  Status First;
  const auto CopyPiece = [&](std::size_t Index) {
    if (First.failed())
      return;
    Target.copy(copyOf(Parts[Index], bufferFor(Index), Way.IsOutward), Where);
    First = settle();
  };
  for (std::size_t Started = 0, Ended = 0; Ended < Parts.size(); ++Ended) {
    for (; Started < std::min(Parts.size(), Ended + Pieces::Window);
         ++Started) {
      if (Way.IsOutward)
        CopyPiece(Started);
      Flying.push_back(startTransfer(
          Mail.Line, Way, packedAt(bufferFor(Started), Parts[Started])));
    }
    Flying.front().wait();
    Flying.pop_front();
    if (!Way.IsOutward)
      CopyPiece(Ended);
  }
  return First;
}

Status Port::pull(int Server, Heading Source, const Rows &From,
                  const Rows &To) const {
  if (Status Result = check(To, false); Result.failed())
    return Result;
  Source.Where = FirstPullQueue + Mail.Line.Place.Own;
  const Later<Answer> Ready;
  Mail.send(Server,
            Stream{Mail.expect(Ready), false, From, Mention::of(Named, Name)},
            Source);
  if (Status Result = Ready.wait().status(); Result.failed())
    return Result;
  Status Own = move({Server, Ready.wait().Tag, false}, To);
  const Later<Answer> End;
  Mail.send(Server, Answer{.To = Ready.wait().Value});
  Mail.send(Server, Report{Mail.expect(End)}, Source);
  return End.wait().Error.empty() ? Own : End.wait().status();
}

} // namespace acccc::runtime::remote
