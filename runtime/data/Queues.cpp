#include "data/Queues.h"

#include "profile/Callbacks.h"
#include "profile/Messages.h"
#include "profile/record/DeviceWork.h"

namespace acccc::runtime {

void Frontier::add(Point Later) {
  if (Later.Serial == 0)
    return;
  const auto Known = std::ranges::find(Points, Later.Lane, &Point::Lane);
  if (Known == Points.end())
    Points.push_back(Later);
  else if (Known->Serial < Later.Serial)
    *Known = Later;
}

void Frontier::add(const Frontier &Other) {
  for (const Point Each : Other)
    add(Each);
}

template <class Work, class Function>
Point Queues::submit(const Origin &From, const Work &What, Function Send) {
  using Clock = std::chrono::steady_clock;
  Log.notify(From, What);
  const EventSpan Enqueuing(From, What);
  const bool IsCounted = Log.isTimed();
  const Clock::time_point Start =
      IsCounted ? Clock::now() : Clock::time_point();
  std::unique_lock Guard(Lock);
  State &S = States[From.Lane];
  const Point End = S.Last = {From.Lane, S.Last.Serial + 1, Send()};
  S.Awaited = {};
  Guard.unlock();
  if (!IsCounted)
    return End;
  Profile::Time Taken;
  if (From.Lane == acccc_sync) {
    wait(End);
    Taken = Clock::now() - Start;
  }
  Log.count(From, What, Taken);
  return End;
}

Point Queues::copy(const Origin &From, const Copy &What) {
  Copy Sent = What;
  if (isRecording())
    Sent.Timed = recordCopy(From, What);
  return submit(From, What, [&] { return Target.copy(Sent, From.Lane); });
}

Point Queues::launch(const Origin &From, Launch What) {
  if (isRecording())
    What.Timed = recordLaunch(From, What);
  // The profile keeps a copy, but not of the arguments.
  const Launch Counted = {
      .Module = What.Module,
      .Kernel = Log.isTimed() || hasCallbacks() ? What.Kernel : "",
      .Grid = What.Grid,
      .Block = What.Block,
      .Where = What.Where};
  return submit(From, Counted,
                [&] { return Target.launch(std::move(What), From.Lane); });
}

Point Queues::move(const Origin &From, const Transfer &How,
                   const std::vector<Range> &Parts) {
  const bool IsUp = How.Way == Copy::ToDevice;
  Point End;
  for (const Rows &Run : regularRuns(Parts))
    End =
        copy(From, {.Way = How.Way,
                    .To = Run.Low + (IsUp ? How.DeviceShift : How.HostShift),
                    .From = Run.Low + (IsUp ? How.HostShift : How.DeviceShift),
                    .RowBytes = Run.Bytes,
                    .Rows = Run.Count,
                    .ToStride = Run.Stride,
                    .FromStride = Run.Stride,
                    .Name = How.What.Name,
                    .Where = How.What.Where});
  return End;
}

void Queues::share(Queue Lane) {
  const std::scoped_lock Guard(Lock);
  Shared.insert(Lane);
}

void Queues::catchUp(Queue Lane) {
  State &S = States[Lane];
  const Event End = Target.markEnd(Lane);
  if (End == 0 || End == S.Last.End)
    return;
  S.Last = {Lane, S.Last.Serial + 1, End};
  S.Awaited = {};
}

Point Queues::markEnd(Queue Lane) {
  const std::scoped_lock Guard(Lock);
  catchUp(Lane);
  return States[Lane].Last;
}

Frontier Queues::endOf(Queue Lane) {
  const std::scoped_lock Guard(Lock);
  if (Shared.contains(Lane))
    catchUp(Lane);
  const auto Found = States.find(Lane);
  if (Found == States.end())
    return {};
  Frontier End = Found->second.Awaited;
  End.add(Found->second.Last);
  return End;
}

Frontier Queues::endOfAll() {
  const std::scoped_lock Guard(Lock);
  for (const Queue Lane : Shared)
    catchUp(Lane);
  Frontier End;
  for (const auto &[Lane, S] : States)
    if (S.Passed < S.Last.Serial)
      End.add(S.Last);
  return End;
}

void Queues::order(Queue Waiting, const Frontier &Awaited) {
  for (const Point Each : Awaited) {
    if (Each.Lane == Waiting || isKnownPast(Each))
      continue;
    const std::scoped_lock Guard(Lock);
    Target.order(Waiting, Each.End);
    States[Waiting].Awaited.add(Each);
  }
}

void Queues::wait(Point Awaited) {
  if (isKnownPast(Awaited))
    return;
  if (const Status Result = Target.wait(Awaited.End); Result.failed())
    fail(ErrorCode::Execution, {}, Result.Message);
  const std::scoped_lock Guard(Lock);
  State &S = States[Awaited.Lane];
  S.Passed = std::max(S.Passed, Awaited.Serial);
  if (S.LastHostAccess.Serial <= S.Passed && UsingHost.erase(Awaited.Lane) > 0)
    S.HostBytes = {};
}

void Queues::wait(const Frontier &Awaited) {
  for (const Point Each : Awaited)
    wait(Each);
}

bool Queues::hasPassed(const Frontier &Awaited) {
  for (const Point Each : Awaited)
    if (!isKnownPast(Each) && !Target.hasPassed(Each.End))
      return false;
  // This returns at once, but reports errors.
  wait(Awaited);
  return true;
}

bool Queues::isKnownPast(Point Awaited) {
  if (Awaited.Serial == 0)
    return true;
  const std::scoped_lock Guard(Lock);
  return States[Awaited.Lane].Passed >= Awaited.Serial;
}

void Queues::noteHostAccess(Queue Lane, Range Bytes) {
  if (Lane == acccc_sync)
    return;
  const std::scoped_lock Guard(Lock);
  State &S = States[Lane];
  if (S.Passed == S.Last.Serial)
    return;
  S.HostBytes.add(Bytes);
  S.LastHostAccess = S.Last;
  UsingHost.insert(Lane);
}

void Queues::settleHost(Range Bytes) {
  Frontier Users;
  std::unique_lock Guard(Lock);
  for (const Queue Lane : UsingHost)
    if (States[Lane].HostBytes.overlaps(Bytes))
      Users.add(States[Lane].LastHostAccess);
  Guard.unlock();
  wait(Users);
}

} // namespace acccc::runtime
