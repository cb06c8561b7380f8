// What a thread does while a body waits: it runs other tasks, or sleeps.

#include "profile/record/Activity.h"
#include "tasks/Worker.h"

#include <algorithm>
#include <chrono>

namespace acccc::runtime::tasks {

/// A stretch of time in which a thread has nothing to run.
class Worker::Search {
public:
  explicit Search(Worker &Me) : Me(Me) {}
  Search(const Search &) = delete;
  Search &operator=(const Search &) = delete;
  ~Search() { end(); }

  bool isOn() const { return Rounds != 0; }

  void end() {
    if (std::exchange(Rounds, 0) != 0)
      Me.Everyone.endSearch();
  }

  /// Waking a thread takes tens of microseconds, so it first spins for a few
  /// times that long.
  void rest() {
    constexpr int PausesInRound = 8;
    constexpr unsigned RoundsInTick = 32;
    constexpr std::chrono::microseconds LongestSpin(200);
    Pool &All = Me.Everyone;
    if (Rounds++ == 0)
      All.startSearch();
    for (int Pause = 0; Pause < PausesInRound; ++Pause)
      __builtin_ia32_pause();
    if (Rounds % RoundsInTick != 0)
      return;
    const auto Now = std::chrono::steady_clock::now();
    if (Rounds == RoundsInTick)
      Start = Now;
    if (Now - Start < LongestSpin && !All.isOversubscribed())
      return;
    All.sleep(Me);
    Rounds = 1;
  }

private:
  Worker &Me;
  unsigned Rounds = 0;
  std::chrono::steady_clock::time_point Start;
};

Task *Worker::findTask() {
  if (Task *Best = Everyone.Urgent.popAbove(0)) {
    passOn();
    return Best;
  }
  if (Next)
    return std::exchange(Next, nullptr);
  if (Task *Own = Ready.pop())
    return Own;
  if (Task *Stolen = Everyone.steal(Slot))
    return Stolen;
  return Everyone.Urgent.popAbove(Priorities::None);
}

/// Lets other threads have the task that was to run next.
void Worker::passOn() {
  if (Next)
    queue(*std::exchange(Next, nullptr));
}

/// A body cannot go on until those nested over it have ended. That does no harm
/// if they are its descendants, and cannot deadlock unless they wait for
/// something older: a lock, or what a weak access left open.
bool Worker::mayNest(const Task &T) const {
  constexpr int Generations = 8;
  constexpr std::size_t ManyFibers = 64;
  if (!Active->Memory.hasRoom() || Active->Criticals != 0)
    return false;
  if (!Running->Self || !isInTask())
    return true;
  const Task *Ancestor = T.Parent;
  for (int Up = 0; Ancestor && Up < Generations; ++Up)
    if (std::exchange(Ancestor, Ancestor->Parent) == Running->Self)
      return true;
  return Suspended.size() >= ManyFibers && !T.has(HasOpenDependences) &&
         !Everyone.Sections.areUsed();
}

void Worker::switchTo(Fiber &Other, const Goal *Meanwhile) {
  const Interruption Elsewhere;
  Fiber &Mine = *std::exchange(Active, &Other);
  Frame *const Innermost = Running;
  Mine.Waits = Meanwhile;
  if (Meanwhile) {
    Meanwhile->askToBePoked();
    if (Meanwhile->isReached())
      Bell.ring();
    Suspended.push_back(&Mine);
  }
  if (std::exchange(Other.HasStarted, true))
    Mine.Memory.switchTo(Other.Memory);
  else
    Mine.Memory.start(
        Other.Memory,
        [](void *Me) { static_cast<Worker *>(Me)->serveOnFiber(); }, this);
  Running = Innermost;
}

void Worker::serveOnFiber() {
  constexpr std::size_t MostSpareFibers = 16;
  Frame Between;
  for (Running = &Between;;) {
    const auto [T, HasRun] = Handed;
    run(*T);
    if (HasRun)
      raise(*HasRun);
    if (SpareFibers.size() == MostSpareFibers)
      SpareFibers.pop_back();
    SpareFibers.emplace_back(Active);
    Fiber &Last = *Suspended.back();
    Suspended.pop_back();
    switchTo(Last, nullptr);
  }
}

void Worker::start(Task &T, const Goal &Meanwhile) {
  if (mayNest(T))
    run(T);
  else
    runOnFiber(T, Meanwhile, nullptr);
}

void Worker::runOnFiber(Task &T, const Goal &Meanwhile,
                        std::atomic<bool> *HasRun) {
  // Each takes two of the 65,530 mappings that Linux allows by default.
  const std::size_t MostGuarded = 16384 / Everyone.size();
  Handed = {&T, HasRun};
  if (SpareFibers.empty())
    SpareFibers.push_back(
        std::make_unique<Fiber>(Suspended.size() < MostGuarded));
  Fiber &Spare = *SpareFibers.back().release();
  SpareFibers.pop_back();
  switchTo(Spare, &Meanwhile);
}

/// Switches to the latest suspended fiber that Wanted accepts, if there is one.
template <class Predicate>
bool Worker::resume(const Goal &Meanwhile, Predicate Wanted) {
  const auto Match = std::find_if(Suspended.rbegin(), Suspended.rend(), Wanted);
  if (Match == Suspended.rend())
    return false;
  Fiber &Other = **Match;
  Suspended.erase(std::prev(Match.base()));
  switchTo(Other, &Meanwhile);
  return true;
}

/// A thread of the program's that waits for certain tasks should not be in an
/// unrelated long one when they end.
bool Worker::shouldLeaveToOthers(const Goal &What) {
  if (What.Awaited.empty() || isInTask() || Everyone.size() == 1 ||
      !Suspended.empty())
    return false;
  return Everyone.anyoneSearches()
             ? Everyone.hasWork()
             : std::ranges::all_of(What.Awaited, [](Ref Each) {
                 return Each.Block->Blockers.load(std::memory_order_relaxed) ==
                            Task::RunsAlone ||
                        !Each.isLive();
               });
}

[[gnu::noinline]] void Worker::waitFor(const Goal &What) {
  constexpr long LongestNap = 20'000'000;
  const Interruption Waiting;
  timespec Nap = {.tv_nsec = 50'000};
  const auto MayGoOn = [](const Fiber *F) { return F->Waits->isReached(); };
  const auto HoldsLock = [](const Fiber *F) { return F->Criticals != 0; };
  for (Search Idle(*this); !What.isReached();) {
    if (Bell.hear()) {
      if (std::ranges::any_of(Suspended, MayGoOn)) {
        Idle.end();
        // One ring may stand for several.
        Bell.ring();
        resume(What, MayGoOn);
      }
    } else if (!What.Helps) {
      backToBody();
      if (!resume(What, HoldsLock))
        Bell.sleep();
    } else if (!Idle.isOn() && !Next && !OwedTo && shouldLeaveToOthers(What)) {
      Bell.sleep(&Nap);
      Nap.tv_nsec = std::min(2 * Nap.tv_nsec, LongestNap);
    } else if (Task *T = findTask()) {
      Idle.end();
      start(*T, What);
    } else if (OwedTo) {
      settle();
    } else if (What.askToBePoked(); !What.isReached()) {
      Idle.rest();
    }
  }
  backToBody();
}

/// The body may now run for long, so nothing must wait for this thread.
void Worker::backToBody() {
  if (OwedTo && OwedTo != Running->Self->Parent)
    settle();
  passOn();
}

void Worker::runHere(Task &T) {
  if (Active->Memory.hasRoom() || Active->Criticals != 0) {
    run(T);
    backToBody();
    return;
  }
  std::atomic<bool> HasRun = false;
  const Goal End = {.Flag = &HasRun};
  runOnFiber(T, End, &HasRun);
  waitFor(End);
}

void Worker::waitForChildren() {
  Frame &Own = *Running;
  if (Own.IsFinal || !Own.HasChildren)
    return;
  // Most often, the children are the newest tasks of this thread's own deque.
  const bool MayNest = Active->Memory.hasRoom() && Active->Criticals == 0;
  // A task that has begun is finished before an unrelated urgent one starts.
  const bool HeedsPriority = Own.HasUrgentChild || !isInTask();
  while (Own.liveChildren() != 0) {
    if (!Next)
      Next = Ready.pop();
    if (!MayNest || !Next || Next->Parent != Own.Self ||
        (HeedsPriority && Everyone.Urgent.highest() > 0)) {
      waitFor({.Parent = &Own});
      return;
    }
    run(*std::exchange(Next, nullptr));
  }
  backToBody();
}

/// A creator that is far ahead runs tasks for a while. If none is ready it goes
/// on creating, since the next might be, until memory is the concern.
[[gnu::noinline]] void Worker::throttle(std::size_t BytesEach) {
  constexpr long WindowPerThread = 512;
  constexpr long LeastPerThread = 4;
  constexpr std::size_t MostBytes = 32 << 20;
  constexpr std::size_t MostTasks = 1 << 17;
  const long Least = LeastPerThread * Everyone.size();
  const long Most = std::max(Least, long(MostBytes / BytesEach));
  const long Window = std::min(Most, WindowPerThread * Everyone.size());
  if (Active->Criticals != 0)
    return;
  if (Running->liveChildren() > Window) {
    const Goal Half = {.Parent = Running, .MostChildren = Window / 2};
    for (Task *T = nullptr; !Half.isReached() && (T = findTask());)
      start(*T, Half);
    backToBody();
  }
  const long Live = Running->liveChildren();
  if (Live > Most || (Live > Least && Everyone.Blocks.lent() > MostTasks))
    waitFor({.Parent = Running, .MostChildren = Live / 4 * 3});
}

} // namespace acccc::runtime::tasks
