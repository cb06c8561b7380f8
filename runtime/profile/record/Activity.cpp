#include "profile/record/Activity.h"

#include <utility>

namespace acccc::runtime {

Activity::Activity(const SiteName &Name, bool IsCall)
    : Log(ThreadLog::own()), Of(&Log.tallyOf(Name)) {
  Of->Calls += IsCall ? 1 : 0;
  open(Log.Clock.now());
}

Activity::Activity(const SiteName &Name, const CallSite &From)
    : Log(logFor(From)), Of(&Log.tallyOf(Name)), From(From) {
  Of->Calls += 1;
  open(Log.Clock.now());
}

Activity::Activity(ThreadLog &Log, Tally &Of, std::uint32_t Node, Ticks Now)
    : Log(Log), Of(&Of), Node(Node) {
  Of.Calls += 1;
  open(Now);
}

ThreadLog &Activity::logFor(const CallSite &From) {
  ThreadLog &Log = ThreadLog::own();
  while (Log.Current && Log.Current->From.isLeftBy(From))
    Log.Current->abandon();
  return Log;
}

void Activity::open(Ticks Now) {
  Log.Current = this;
  OwnsClock = Of->Depth == 0;
  Of->startClock(Start = Now);
}

Activity *Activity::region() {
  const ThreadLog *Log = ThreadLog::ownIfAny();
  Activity *Innermost = Log ? Log->Current : nullptr;
  return Innermost && Innermost->Of->Key.Kind == SiteKind::Region ? Innermost
                                                                  : nullptr;
}

void Activity::close(Ticks Now) {
  if (std::exchange(IsClosed, true))
    return;
  while (Log.Current && Log.Current != this)
    Log.Current->abandon();
  Log.Current = Outer;
  if (Of->Key.Kind == SiteKind::Region) {
    endLoop(Now);
    endFragment();
  }
  Of->stopClock(Now);
  Log.Spans.add({Start, Now, Of->Site, Node});
}

void Activity::abandon() {
  IsClosed = true;
  Log.Current = Outer;
  if (Tally *Left = std::exchange(Loop, nullptr))
    Left->stopClock(Left->Since);
  endFragment();
  Of->stopClock(Of->Since);
}

void Activity::closeAll() {
  ThreadLog *Log = ThreadLog::ownIfAny();
  if (!Log)
    return;
  const Ticks Now = Log->Clock.now();
  while (Activity *Innermost = Log->Current)
    Innermost->From.isGone() ? Innermost->abandon() : Innermost->close(Now);
}

void Activity::discount(Ticks Since) {
  const Ticks Lost = Log.Clock.now() - Since;
  for (const Activity *Each = this; Each; Each = Each->Outer) {
    if (Each->OwnsClock)
      Each->Of->Since += Lost;
    if (Each->Loop && Each->Loop->Depth == 1)
      Each->Loop->Since += Lost;
  }
}

void Activity::pause(Ticks Now) {
  for (Activity *Each = this; Each; Each = Each->Outer) {
    Each->endLoop(Now);
    if (Each->Of->Key.Kind == SiteKind::Task)
      Each->Of->stopClock(Now);
    Log.Spans.add({Each->Start, Now, Each->Of->Site, Each->Node});
  }
  Log.Current = nullptr;
}

void Activity::resume(Ticks Now) {
  for (Activity *Each = this; Each; Each = Each->Outer) {
    Each->Start = Now;
    if (Each->Of->Key.Kind == SiteKind::Task)
      Each->Of->startClock(Now);
  }
  Log.Current = this;
}

void Activity::moveTo(DeviceId On) {
  if (Of->Key.On == On)
    return;
  Tally &There =
      Log.tallyOf({SiteKind::Region,
                   {Of->Key.File.c_str(), Of->Function.c_str(), Of->Key.Line},
                   "",
                   On});
  Of->Calls += -1;
  Of->stopClock(Of->Since);
  Of = &There;
  Of->Calls += 1;
  OwnsClock = Of->Depth == 0;
  Of->startClock(Start);
}

void Activity::startFragment(const WorkDone &Foreseen, int Traits) {
  endFragment();
  Fragment = {.Foreseen = Foreseen,
              .CountsAll = (Traits & acccc_counts_all) != 0,
              .MayDecline = (Traits & acccc_may_decline) != 0};
}

/// Where the entry cannot count all, its figures and those of the parts are
/// both lower bounds.
void Activity::endFragment() {
  const auto [Foreseen, Parts, CountsAll, MayDecline] =
      std::exchange(Fragment, {});
  Of->add(CountsAll || Foreseen.Iterations > Parts.Iterations ? Foreseen
                                                              : Parts);
  if (MayDecline && !std::exchange(HasDeclined, true))
    Of->Declined += 1;
}

void Activity::noteFailure() {
  Fragment.MayDecline = false;
  if (!std::exchange(HasFailed, true))
    Of->GuardFailures += 1;
}

void Activity::beginLoop(const WorkDone &Work, const char *File, int Line,
                         bool HasGuardFailed) {
  Tally &Next =
      Log.tallyOf({SiteKind::Loop, {File, Of->Function.c_str(), Line}});
  Next.Calls += 1;
  Next.add(Work);
  addPart(Work);
  if (HasGuardFailed) {
    Next.GuardFailures += 1;
    noteFailure();
  }
  const Ticks Now = Log.Clock.now();
  endLoop(Now);
  Loop = &Next;
  LoopAwaitsMeeting = false;
  Loop->startClock(LoopStart = Now);
}

void Activity::endLoop() {
  if (Loop)
    endLoop(Log.Clock.now());
}

void Activity::endLoop(Ticks Now) {
  if (Tally *Ended = std::exchange(Loop, nullptr)) {
    Ended->stopClock(Now);
    Log.Spans.add({LoopStart, Now, Ended->Site, 0});
  }
}

void Interruption::begin() {
  Log = ThreadLog::ownIfAny();
  Paused = Log ? Log->Current : nullptr;
  if (Paused)
    Paused->pause(Log->Clock.now());
}

void Interruption::end() { Paused->resume(Log->Clock.now()); }

TaskActivity::TaskActivity(const SiteName &Name, std::uint32_t Node)
    : Log(ThreadLog::own()), Paused(Log.Current) {
  Tally &Of = Log.tallyOf(Name);
  const Ticks Now = Log.Clock.now();
  if (Paused)
    Paused->pause(Now);
  Own.emplace(Log, Of, Node, Now);
}

TaskActivity::~TaskActivity() {
  const Ticks Now = Log.Clock.now();
  Own->close(Now);
  if (Paused)
    Paused->resume(Now);
}

} // namespace acccc::runtime
