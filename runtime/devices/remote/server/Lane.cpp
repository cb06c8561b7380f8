#include "devices/remote/server/Lane.h"

#include "api/Runtime.h"
#include "devices/remote/guards/Guards.h"
#include "devices/remote/server/LastWords.h"
#include "profile/Messages.h"
#include "profile/record/Clock.h"

#include <cstring>

namespace acccc::runtime::remote {

void Lane::note(const Status &Result) {
  if (isSound())
    Error = Result;
}

void Lane::timeNext(Ticket Reply) {
  Timed = nullptr;
  if (Reply != 0)
    Timed = [this, Reply](std::int64_t Start, std::int64_t End) {
      Held.Home.Mail.send(Asker,
                          Answer{.To = Reply, .Start = Start, .End = End});
    };
}

bool Lane::admits(Lease &Of, const Rows &Asked, const Mention &About) {
  if (const Status Result = Of.Memory.check(Asked); Result.failed())
    note({format("%s: the copy of '%s' is refused: %s",
                 describe(siteOf(About)).c_str(), About.Name.c_str(),
                 Result.Message.c_str())});
  return isSound();
}

void Lane::whenDone(const Completion &Done) {
  if (IsSettled)
    return Done(Error);
  Held.device().whenDone(
      OnDevice,
      [Done, Own = Error, Kept = std::exchange(InUse, {})](
          const Status &Result) { Done(Result.failed() ? Result : Own); });
}

void Lane::settle() {
  const Later<Status> End;
  whenDone(End);
  Error = End.wait();
  IsSettled = true;
}

Port Lane::portFor(const Mention &About) {
  const Mention &Kept = Held.Home.Code.keep(About);
  return {.Mail = Held.Home.Mail,
          .Target = Held.device(),
          .Where = OnDevice,
          .IsDirect = Held.served().On.Kind == DeviceKind::Simulated,
          .Name = Kept.Name.c_str(),
          .Named = siteOf(Kept)};
}

void Lane::copy(Copy::Direction Way, const Rows &To, const Rows &From,
                const Mention &About) {
  const Port Own = portFor(About);
  IsSettled = false;
  Copy Work = copyBetween(Way, To, From, Own.Name, Own.Named);
  Work.Timed = Timed;
  Own.Target.copy(Work, OnDevice);
}

void Lane::perform(const Report &What) {
  whenDone([this, What](const Status &Result) {
    Held.Home.Mail.send(Asker,
                        Answer::of(What.Reply, Held.signedError(Result)));
  });
}

/// The desk has checked it, but the memory may have been freed since.
void Lane::perform(const Mark &What) {
  if (Held.Memory.check({What.Start, What.Bytes}).failed())
    return;
  IsSettled = false;
  Held.device().markInUse(What.Start, What.Bytes, What.IsInUse, OnDevice);
}

void Lane::perform(Put &What) {
  if (!admits(Held, What.To, What.About))
    return;
  if (What.Bytes.size() != What.To.Bytes * What.To.Count)
    return note({"a copy to the device has too few or too many bytes"});
  const auto Bytes = std::make_shared<std::string>(std::move(What.Bytes));
  InUse.push_back(Bytes);
  copy(Copy::ToDevice, What.To, packedAt(Bytes->data(), What.To), What.About);
}

void Lane::perform(const Get &What) {
  const auto Bytes = std::make_shared<std::string>();
  const std::size_t Total = What.From.Bytes * What.From.Count;
  if (admits(Held, What.From, What.About) && Total > SmallCopyBytes)
    note({"a copy from the device is too large for an answer"});
  if (isSound()) {
    Bytes->resize(Total);
    copy(Copy::FromDevice, packedAt(Bytes->data(), What.From), What.From,
         What.About);
  }
  whenDone([this, To = What.Reply, Bytes](const Status &Result) {
    Answer Reply = Answer::of(To, Result);
    Reply.Bytes = std::move(*Bytes);
    Held.Home.Mail.send(Asker, std::move(Reply));
  });
}

void Lane::perform(const Stream &What) {
  const Port Own = portFor(What.About);
  const bool IsOutward = !What.IsUpload;
  settle();
  if (admits(Held, What.OnDevice, What.About))
    note(Own.check(What.OnDevice, IsOutward));
  Answer Ready = Answer::of(What.Reply, Error);
  if (!isSound())
    return Own.Mail.send(Asker, std::move(Ready));
  const Later<Answer> Receipt;
  Ready.Tag = Tag;
  Ready.Value = IsOutward ? Own.Mail.expect(Receipt) : 0;
  Own.Mail.send(Asker, std::move(Ready));
  note(timed(Timed,
             [&] { return Own.move({Asker, Tag, IsOutward}, What.OnDevice); }));
  if (IsOutward)
    Receipt.wait();
}

void Lane::perform(const Fetch &What) {
  const Port Own = portFor(What.About);
  const Rows From = {What.From, What.To.Bytes, What.FromStride, What.To.Count};
  if (!admits(Held, What.To, What.About))
    return;
  if (What.Server != Own.Mail.Line.Place.Own) {
    settle();
    if (isSound())
      note(timed(Timed, [&] {
        return Own.pull(What.Server, {Held.Owner.Rank, What.Source}, From,
                        What.To);
      }));
    return;
  }
  Lease &Source = *Held.Owner.Leases[What.Source];
  if (!admits(Source, From, What.About))
    return;
  if (&Source == &Held)
    return copy(Copy::WithinDevice, What.To, From, What.About);
  if (!Own.Target.reaches(Source.device()))
    return note({"the server cannot copy between two of its devices"});
  IsSettled = false;
  Copy Work =
      copyBetween(Copy::WithinDevice, What.To, From, Own.Name, Own.Named);
  Work.Timed = Timed;
  Own.Target.copyFrom(Source.device(), Work, OnDevice);
}

void Lane::perform(RunKernel &What) {
  // That of CUDA 12.1 and later. The device has the last word.
  constexpr std::size_t MostArgumentBytes = 32764;
  const acccc_module *Module = Held.Home.Code.module(What.Module);
  const Site Where = siteOf(Held.Home.Code.keep(What.About));
  if (!Module || What.Arguments.size() > MostArgumentBytes)
    note({format("%s: the launch of the kernel '%s' is refused: %s",
                 describe(Where).c_str(), What.Kernel.c_str(),
                 Module ? "its arguments are too large"
                        : "its module was never sent")});
  if (!isSound())
    return;
  IsSettled = false;
  Held.device().launch({Module, std::move(What.Kernel), What.Grid, What.Block,
                        What.SharedBytes, std::move(What.Arguments), Where,
                        Timed},
                       OnDevice);
}

Status Lane::checkClosure(const RunHostCode &What) {
  if (What.Bytes.size() < sizeof(Closure) ||
      What.SharedOffset > What.Bytes.size())
    return {"the host code is refused: its closure is cut short"};
  for (const Translation &Each : What.Pointers)
    if (!Each.Bytes.empty())
      if (const Status Result = Held.Memory.check(
              {Each.Bytes.Low + Each.Shift, Each.Bytes.size()});
          Result.failed())
        return {"the host code is refused: " + Result.Message};
  return {};
}

void Lane::perform(RunHostCode &What) {
  Address Body = 0;
  note(checkClosure(What));
  if (isSound())
    note(Held.Home.Code.resolve(What.Body, Body));
  if (!isSound())
    return;
  // No capture needs more alignment than the client's closure had.
  struct alignas(64) Block {
    std::array<std::byte, 64> Bytes;
  };
  std::vector<Block> Room((What.Bytes.size() / sizeof(Block)) + 1);
  std::memcpy(Room.data(), What.Bytes.data(), What.Bytes.size());
  auto *Code = reinterpret_cast<Closure *>(Room.data());
  Code->Body = reinterpret_cast<Closure::Routine>(Body);
  Code->Shared = bytesAt(addressOf(Code) + What.SharedOffset);
  const Mention &Kept = Held.Home.Code.keep(What.About);
  HostCall Call = {.Code = Code,
                   .CodeBytes = What.Bytes.size(),
                   .Version = What.Version,
                   .Pointers = std::move(What.Pointers),
                   .Where = siteOf(Kept),
                   .Label = Kept.Name.c_str()};
  for (Translation &Each : Call.Pointers)
    Each.Name = "";
  IsSettled = false;
  const std::scoped_lock Alone(Held.served().OneBody);
  InUse.push_back(noteUnfinished(Kept));
  const TaskScope Inside(Held.served().On, OnDevice);
  guards::call(Held.device(), Call, OnDevice, Held.Owner.Image);
}

} // namespace acccc::runtime::remote
