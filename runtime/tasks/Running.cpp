// From a task that is ready to one that has completed.

#include "tasks/Closure.h"
#include "tasks/Edges.h"
#include "tasks/Worker.h"
#include "tasks/devices/Bodies.h"
#include "tasks/devices/Coordinator.h"

namespace acccc::runtime::tasks {
namespace {

/// Taken off Unfinished when a body ends, so that its last child can tell.
constexpr long BodyHasEnded = 1L << 62;

} // namespace

void Worker::queue(Task &T) {
  if (T.Priority != 0)
    Everyone.Urgent.push(T);
  else
    Ready.push(T);
  Everyone.announceWork();
}

void Worker::admitted(Task &T, bool MayRunNext) {
  if (Coordinator *Devices = Everyone.Devices.load(std::memory_order_acquire);
      Devices && Devices->divert(T))
    return;

  if (T.has(acccc_task_undeferred))
    T.Parent->Home->raise(T.IsCleared);
  else if (MayRunNext && !Next && T.Priority == 0)
    Next = &T;
  else
    queue(T);
}

void Worker::becameReady(Task &T, bool MayRunNext) {
  if (!T.has(IsCommutative) || T.Parent->Children->exclusion().enter(T))
    admitted(T, MayRunNext);
}

void Worker::call(Task &T) {
  if (T.has(HasCallback | IsRecorded))
    callInFull(T);
  else
    callBody(T);
}

void Worker::callBody(Task &T) {
  if (!T.has(HasBody))
    return;
  Closure &Head = closureOf(T);
  if (T.has(HasVersions))
    runOnHost(*T.Offered, Head, OpenMPThread);
  else
    Head.Body(OpenMPThread, &Head);
}

[[gnu::noinline]] void Worker::runAsPlainCode(Task &T) {
  const bool WasFinal = std::exchange(Running->IsFinal, true);
  call(T);
  destroyCaptures(T);
  Running->IsFinal = WasFinal;
  Blocks.give(T);
}

[[gnu::noinline]] void Worker::destroyCaptures(Task &T) {
  if (T.has(HasDestructors)) {
    if (Coordinator *Devices = Everyone.Devices)
      Devices->doubtDataOf(T);

    // The task can have no more children, so a destructor's are plain code.
    Frame Last{.Self = &T, .IsFinal = true};
    Frame *Outer = std::exchange(Running, &Last);
    Closure &Head = closureOf(T);
    Head.Destructors(OpenMPThread, &Head);
    Running = Outer;
  }
  if (T.has(HasLargeClosure))
    freeLargeClosure(T);
  if (T.has(HasOffer))
    delete T.Offered;
}

void Worker::run(Task &T) {
  if (OwedTo && OwedTo != T.Parent) {
    settle();
    passOn();
  }
  T.Blockers.store(Task::RunsAlone, std::memory_order_relaxed);
  Frame Own{.Self = &T, .IsFinal = T.has(acccc_task_final)};
  Frame *Outer = std::exchange(Running, &Own);
  if (T.has(IsLinked))
    prefetchSuccessors(T);
  call(T);
  if (T.has(HasOpenDependences))
    holdOpenDependences(T);
  Running = Outer;
  const bool MayHaveDomains =
      Own.HasChildren || Own.HasReleased || T.has(HasOpenDependences);
  if (MayHaveDomains && !endBody(Own))
    return;
  credit(complete(T, MayHaveDomains));
}

/// Gives whether the task has completed; if not, its last child sees to that.
bool Worker::endBody(Frame &Ended) {
  Task &T = *Ended.Self;
  if (Ended.liveChildren() != 0) {
    if (!T.has(acccc_task_waits) && !T.Accesses.all().empty())
      for (Task *Each : handOn(T))
        becameReady(*Each, /*MayRunNext=*/false);
    if (T.Unfinished.fetch_add(Ended.Unannounced - BodyHasEnded,
                               std::memory_order_acq_rel) != -Ended.Unannounced)
      return false;
  }
  T.Unfinished.store(0, std::memory_order_relaxed);
  return true;
}

/// Gives the parent, which is yet to be told.
Task &Worker::complete(Task &T, bool MayHaveDomains) {
  constexpr std::size_t MostSpareDomains = 64;
  Task &Parent = *T.Parent;
  if (MayHaveDomains && T.Used.load(std::memory_order_acquire))
    if (Coordinator *Devices = Everyone.Devices)
      Devices->forget(T);
  if (T.has(HasDestructors | HasLargeClosure | HasOffer))
    destroyCaptures(T);
  if (T.has(IsCommutative))
    for (Task *Each : Parent.Children->exclusion().leave(T))
      admitted(*Each, /*MayRunNext=*/true);
  if (T.has(IsLinked)) {
    close(T);
    takeEdges(T, [&](Edge Done) {
      if (unblock(Done))
        becameReady(Done.successor(), /*MayRunNext=*/true);
    });
  }
  if (MayHaveDomains) {
    delete std::exchange(T.Kept, nullptr);
    std::unique_ptr<Domain> Used(std::exchange(T.Children, nullptr));
    if (Used && SpareDomains.size() < MostSpareDomains && Used->reset())
      SpareDomains.push_back(std::move(Used));
  }
  Blocks.give(T);
  return Parent;
}

void Worker::credit(Task &Parent) {
  constexpr long MostOwed = 32;
  if (&Parent == Running->Self) {
    --Running->Unannounced;
    return;
  }
  if (OwedTo != &Parent || Owed == MostOwed)
    settle();
  OwedTo = &Parent;
  ++Owed;
}

[[gnu::noinline]] void Worker::settle() {
  while (Task *Parent = std::exchange(OwedTo, nullptr)) {
    const long Count = std::exchange(Owed, 0);
    // The parent may be gone right after the subtraction.
    Worker &Home = *Parent->Home;
    const long Left =
        Parent->Unfinished.fetch_sub(Count, std::memory_order_acq_rel) - Count;
    if (Left == -BodyHasEnded) {
      Parent->Unfinished.store(0, std::memory_order_relaxed);
      OwedTo = &complete(*Parent, /*MayHaveDomains=*/true);
      Owed = 1;
    } else if (Left <= 0 && Left + Count > 0) {
      Home.Bell.ring();
    }
  }
}

} // namespace acccc::runtime::tasks
