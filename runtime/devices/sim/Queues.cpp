#include "devices/sim/Queues.h"

namespace acccc::runtime::sim {
namespace {

bool isBlocking(Queue Which) {
  return Which >= FirstBlockingStream &&
         (Which < UploadQueue || Which > PeerQueue);
}

} // namespace

Queues::Line &Queues::lineOf(Event Of) { return Lines[Of % (1 << LineBits)]; }

Event Queues::append(Queue Where, Work Next) {
  // Beyond this many, queues share lines, which only adds order.
  const std::size_t Index =
      LineOfQueue.try_emplace(Where, LineOfQueue.size() % (1 << LineBits))
          .first->second;
  if (Index == Lines.size())
    Lines.emplace_back();
  const Event Done = Next.Done = ++Serial << LineBits | Index;
  Line &Own = Lines[Index];
  Own.Pending.push_back(std::move(Next));
  // As on a GPU, the host cannot get ahead without limit.
  constexpr std::size_t MostPending = 4096;
  if (Own.Pending.size() > MostPending)
    runUpTo(Own, Own.Pending.front().Done);
  return Done;
}

Event Queues::lastPending(Queue Where) const {
  const auto Found = LineOfQueue.find(Where);
  return Found == LineOfQueue.end() || Lines[Found->second].Pending.empty()
             ? 0
             : Lines[Found->second].Pending.back().Done;
}

void Queues::orderWithNullStream(Queue Where) {
  if (isBlocking(Where))
    order(Where, lastPending(NullStream));
  if (Where == NullStream)
    for (const auto &[Other, Index] : LineOfQueue)
      if (isBlocking(Other))
        order(Where, lastPending(Other));
}

Event Queues::push(Queue Where, std::function<Status()> Body) {
  orderWithNullStream(Where);
  return append(Where, {.Body = std::move(Body)});
}

void Queues::pushMark(Queue Where, Range About, std::function<Status()> Body) {
  if (lastPending(Where))
    append(Where, {.Body = std::move(Body), .Marked = About});
  else
    static_cast<void>(Body());
}

void Queues::dropMarks(Range Within) {
  for (Line &Each : Lines)
    for (Work &Next : Each.Pending)
      if (Next.Marked.Start - Within.Start < Within.Bytes)
        Next.Body = nullptr;
}

void Queues::order(Queue Where, Event Awaited) {
  if (Awaited)
    append(Where, {.Awaited = Awaited});
}

void Queues::runFirst(Line &Own) {
  const Event Awaited = Own.Pending.front().Awaited;
  const std::function<Status()> Body = std::move(Own.Pending.front().Body);
  if (!Own.Error.failed()) {
    Own.IsRunning = true;
    Own.Error = Awaited ? wait(Awaited) : Body ? Body() : Status();
    Own.IsRunning = false;
    Own.Failed = Own.Pending.front().Done;
  }
  Own.Pending.pop_front();
  Own.Advanced.notify_all();
}

void Queues::runUpTo(Line &Own, Event Last) {
  while (!Own.Pending.empty() &&
         (Own.Pending.front().Done <= Last || Own.Pending.front().Marked.Start))
    if (Own.IsRunning)
      sleepOn(Own.Advanced);
    else
      runFirst(Own);
}

Status Queues::wait(Event Awaited) {
  Line &Own = lineOf(Awaited);
  runUpTo(Own, Awaited);
  return Own.Failed <= Awaited ? Own.Error : Status();
}

Status Queues::waitForAll() {
  Status First;
  // Other threads may never stop adding work.
  const Event Last = (Serial + 1) << LineBits;
  // Newest first: queues that lack an order then get the unexpected one.
  for (std::size_t Index = Lines.size(); Index-- > 0;) {
    Line &Each = Lines[Index];
    runUpTo(Each, Last - 1);
    if (!First.failed())
      First = Each.Error;
  }
  return First;
}

bool Queues::hasPassed(Event Awaited) {
  Line &Own = lineOf(Awaited);
  if (Own.Pending.empty() || Own.Pending.front().Done > Awaited) {
    Polls.erase(Awaited);
    return true;
  }
  constexpr unsigned Patience = 32;
  if (++Polls[Awaited] >= Patience && !Own.IsRunning)
    runUpTo(Own, Awaited);
  return false;
}

} // namespace acccc::runtime::sim
